<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.corvid</groupId>
    <artifactId>bundles</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>remote</artifactId>
  <description>Lets the services of a node with no engine work against any Kafka cluster</description>

  <dependencies>
    <dependency>
      <groupId>io.corvid</groupId>
      <artifactId>api</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.corvid</groupId>
      <artifactId>logging</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.corvid</groupId>
      <artifactId>kafka-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.corvid</groupId>
      <artifactId>credentials</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
