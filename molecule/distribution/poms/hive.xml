<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>clustersmoke</groupId>
  <artifactId>hive</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>org.apache.hive</groupId><artifactId>hive-service</artifactId><version>3.1.3</version>
      <exclusions>
        <exclusion><groupId>org.apache.hbase</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.pentaho</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.apache.hive</groupId><artifactId>hive-llap-server</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.hive</groupId><artifactId>hive-beeline</artifactId><version>3.1.3</version>
      <exclusions>
        <exclusion><groupId>org.apache.hbase</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.pentaho</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.apache.hive</groupId><artifactId>hive-llap-server</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId><artifactId>hadoop-client</artifactId><version>3.1.0</version>
    </dependency>
    <!-- HiveServer2 loads these classes even when it runs MapReduce. -->
    <dependency>
      <groupId>org.apache.tez</groupId><artifactId>tez-api</artifactId><version>0.9.1</version>
      <exclusions><exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion></exclusions>
    </dependency>
  </dependencies>
</project>
