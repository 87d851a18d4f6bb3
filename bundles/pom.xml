<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.corvid</groupId>
    <artifactId>corvid</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>bundles</artifactId>
  <packaging>pom</packaging>
  <description>What all bundles share</description>

  <modules>
    <module>boot</module>
    <module>api</module>
    <module>credentials</module>
    <module>logging</module>
    <module>audit</module>
    <module>platform</module>
    <module>netty</module>
    <module>http</module>
    <module>kafka-runtime</module>
    <module>broker</module>
    <module>authorizer-acl</module>
    <module>authorizer-restricted</module>
    <module>audit-log</module>
    <module>audit-http</module>
    <module>audit-topic</module>
    <module>secrets</module>
    <module>secrets-vault</module>
    <module>users</module>
    <module>remote</module>
    <module>registry</module>
    <module>serde-schema</module>
    <module>serde-encrypted</module>
    <module>connect-runtime</module>
    <module>mirror</module>
    <module>connect</module>
    <module>connect-schema</module>
    <module>trial</module>
  </modules>

  <dependencies>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>osgi.core</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>osgi.annotation</artifactId>
      <version>8.1.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.component.annotations</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.osgi</groupId>
      <artifactId>org.osgi.service.metatype.annotations</artifactId>
      <version>1.4.1</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-maven-plugin</artifactId>
        <version>${bnd.version}</version>
        <extensions>true</extensions>
        <executions>
          <execution>
            <id>default-jar</id>
            <goals>
              <goal>jar</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
