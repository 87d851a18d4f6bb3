<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.corvid</groupId>
    <artifactId>bundles</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>broker</artifactId>
  <description>The broker core: the engine's life cycle, the listeners and the request path</description>

  <dependencies>
    <dependency>
      <groupId>io.corvid</groupId>
      <artifactId>boot</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>${jackson.version}</version>
    </dependency>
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
      <artifactId>netty</artifactId>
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
    <dependency>
      <groupId>io.corvid</groupId>
      <artifactId>serde-encrypted</artifactId>
      <version>${project.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.component</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
