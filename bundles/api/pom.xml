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

  <profiles>
    <!-- Fails the build on a change that the package's version does not announce. See docs/development.md. -->
    <profile>
      <id>baseline</id>
      <activation>
        <file>
          <exists>${basedir}/../../cnf/released/api.jar</exists>
        </file>
      </activation>
      <build>
        <plugins>
          <!-- bnd reads the release from a repository; the local one needs no network. -->
          <plugin>
            <artifactId>maven-install-plugin</artifactId>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>install-file</goal>
                </goals>
                <configuration>
                  <file>${cnf}/released/api.jar</file>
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
    </profile>
  </profiles>
</project>
