<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.corvid</groupId>
    <artifactId>bundles</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>s3-tiered</artifactId>
  <description>Kafka's tiered storage in an S3 bucket</description>

  <dependencies>
    <dependency>
      <groupId>io.corvid</groupId>
      <artifactId>api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.corvid</groupId>
      <artifactId>credentials</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.corvid</groupId>
      <artifactId>kafka-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.corvid</groupId>
      <artifactId>s3</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.component</artifactId>
    </dependency>
  </dependencies>
</project>
