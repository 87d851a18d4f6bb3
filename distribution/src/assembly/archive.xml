<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>archive</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <fileSets>
    <fileSet>
      <directory>src/archive</directory>
      <outputDirectory>.</outputDirectory>
      <excludes>
        <exclude>bin/**</exclude>
      </excludes>
    </fileSet>
    <fileSet>
      <directory>src/archive/bin</directory>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <directory>..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>LICENSE</include>
        <include>NOTICE</include>
        <include>README.md</include>
        <include>docs/*.md</include>
        <include>features/*.bndrun</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>../features/target/bundles</directory>
      <outputDirectory>bundles</outputDirectory>
    </fileSet>
    <!-- The tools' class path is clients/ and tools/ together. -->
    <fileSet>
      <directory>kafka-tools/target/dependency</directory>
      <outputDirectory>clients</outputDirectory>
      <includes>
        <include>%regex[(kafka-clients|lz4-java|slf4j-api|snappy-java|zstd-jni)-.*]</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>kafka-tools/target/dependency</directory>
      <outputDirectory>tools</outputDirectory>
      <excludes>
        <exclude>%regex[(kafka-clients|lz4-java|slf4j-api|snappy-java|zstd-jni)-.*]</exclude>
      </excludes>
    </fileSet>
  </fileSets>

  <files>
    <file>
      <source>target/THIRD-PARTY.txt</source>
    </file>
  </files>

  <dependencySets>
    <dependencySet>
      <outputDirectory>boot</outputDirectory>
      <includes>
        <include>io.corvid:distribution</include>
        <include>io.corvid:boot</include>
        <!-- The command line reads the audit journal by itself. -->
        <include>io.corvid:api</include>
        <include>io.corvid:audit</include>
        <include>com.fasterxml.jackson.core:jackson-annotations</include>
        <include>com.fasterxml.jackson.core:jackson-core</include>
        <include>com.fasterxml.jackson.core:jackson-databind</include>
        <include>org.apache.felix:org.apache.felix.framework</include>
        <include>info.picocli:picocli</include>
      </includes>
    </dependencySet>
  </dependencySets>
</assembly>
