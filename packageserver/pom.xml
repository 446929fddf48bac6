<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.olm4j</groupId>
    <artifactId>olm4j</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>packageserver</artifactId>
  <description>The aggregated PackageManifest API</description>

  <properties>
    <quarkus.kubernetes.startup-probe.http-action-port>5443</quarkus.kubernetes.startup-probe.http-action-port>
    <quarkus.kubernetes.startup-probe.http-action-scheme>HTTPS</quarkus.kubernetes.startup-probe.http-action-scheme>
    <quarkus.kubernetes.liveness-probe.http-action-port>5443</quarkus.kubernetes.liveness-probe.http-action-port>
    <quarkus.kubernetes.liveness-probe.http-action-scheme>HTTPS</quarkus.kubernetes.liveness-probe.http-action-scheme>
    <quarkus.kubernetes.readiness-probe.http-action-port>5443</quarkus.kubernetes.readiness-probe.http-action-port>
    <quarkus.kubernetes.readiness-probe.http-action-scheme>HTTPS</quarkus.kubernetes.readiness-probe.http-action-scheme>
    <quarkus.kubernetes.readiness-probe.period>2s</quarkus.kubernetes.readiness-probe.period>
    <quarkus.kubernetes.ports.https.container-port>5443</quarkus.kubernetes.ports.https.container-port>
    <!-- The live data is small. The young generation has room for the CSVs that are being read. -->
    <native.size>${native.lean},-R:MaxNewSize=16m</native.size>
    <quarkus.native.additional-build-args>${native.size}</quarkus.native.additional-build-args>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.olm4j</groupId>
      <artifactId>common</artifactId>
    </dependency>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-smallrye-health</artifactId>
    </dependency>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-micrometer-registry-prometheus</artifactId>
    </dependency>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-kubernetes-client</artifactId>
    </dependency>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-kubernetes</artifactId>
    </dependency>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-grpc-common</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fabric8</groupId>
      <artifactId>generator-annotations</artifactId>
      <version>${fabric8.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.olm4j</groupId>
      <artifactId>common</artifactId>
      <type>test-jar</type>
    </dependency>
    <dependency>
      <groupId>io.quarkus</groupId>
      <artifactId>quarkus-junit5</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.rest-assured</groupId>
      <artifactId>rest-assured</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>io.quarkus</groupId>
        <artifactId>quarkus-maven-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>build</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- A list costs little but its encryption, and a native image uses only the instructions that it is told of. -->
    <profile>
      <id>amd64</id>
      <activation>
        <os>
          <arch>amd64</arch>
        </os>
      </activation>
      <properties>
        <quarkus.native.additional-build-args>${native.size},-H:CPUFeatures=AES,-H:CPUFeatures=CLMUL</quarkus.native.additional-build-args>
      </properties>
    </profile>
  </profiles>
</project>
