<?xml version="1.0" encoding="UTF-8"?>
<!-- Kafka 2, which needs ZooKeeper. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>clustersmoke</groupId>
  <artifactId>kafka2</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <dependencies>
    <dependency>
      <groupId>org.apache.kafka</groupId><artifactId>kafka_2.12</artifactId><version>${release}</version>
    </dependency>
  </dependencies>
</project>
