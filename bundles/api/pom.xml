<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.corvid</groupId>
    <artifactId>bundles</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>api</artifactId>
  <description>The contracts that plugins implement and use</description>

  <properties>
    <!-- Until there is a release, the jar is compared with itself, so that a build has fetched what the check needs. -->
    <released.api>${project.build.directory}/${project.build.finalName}.jar</released.api>
  </properties>

  <!-- "mvn verify" fails on a change that the package's version does not announce. See docs/development.md. -->
  <build>
    <plugins>
      <!-- bnd reads the release from a repository; the local one needs no network. -->
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <executions>
          <execution>
            <phase>pre-integration-test</phase>
            <goals>
              <goal>install-file</goal>
            </goals>
            <configuration>
              <file>${released.api}</file>
              <groupId>io.corvid.released</groupId>
              <artifactId>api</artifactId>
              <version>0</version>
              <packaging>jar</packaging>
              <generatePom>true</generatePom>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>biz.aQute.bnd</groupId>
        <artifactId>bnd-baseline-maven-plugin</artifactId>
        <version>${bnd.version}</version>
        <configuration>
          <base>
            <groupId>io.corvid.released</groupId>
            <version>0</version>
          </base>
          <diffignores>
            <diffignore>Bundle-Version</diffignore>
          </diffignores>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>baseline</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>released</id>
      <activation>
        <file>
          <exists>${basedir}/../../cnf/released/api.jar</exists>
        </file>
      </activation>
      <properties>
        <released.api>${cnf}/released/api.jar</released.api>
      </properties>
    </profile>
  </profiles>
</project>
