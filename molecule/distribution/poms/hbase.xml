<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>clustersmoke</groupId>
  <artifactId>hbase</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>org.apache.hbase</groupId><artifactId>hbase-server</artifactId><version>${release}</version>
      <exclusions>
        <exclusion><groupId>org.glassfish</groupId><artifactId>javax.el</artifactId></exclusion>
      </exclusions>
    </dependency>
  </dependencies>
</project>
