<?xml version="1.0"?>
<!DOCTYPE import-control PUBLIC "-//Checkstyle//DTD ImportControl Configuration 1.4//EN"
    "https://checkstyle.org/dtds/import_control_1_4.dtd">
<import-control pkg="io.corvid" strategyOnMismatch="allowed">
  <disallow pkg="kafka"/>
  <disallow pkg="scala"/>
  <disallow pkg="org.apache.kafka"/>

  <!-- The contracts name no library's types. -->
  <subpackage name="api" strategyOnMismatch="disallowed">
    <allow pkg="java"/>
    <allow pkg="io.corvid.api"/>
    <allow pkg="org.jspecify"/>
    <allow pkg="org.osgi.annotation"/>
  </subpackage>

  <!-- The platform outlives Netty and Kafka, and its decisions stay apart from I/O. -->
  <subpackage name="platform">
    <disallow pkg="io.netty"/>
    <subpackage name="plan">
      <disallow pkg="java.io"/>
      <disallow pkg="java.nio"/>
    </subpackage>
  </subpackage>

  <!-- The command line reads the journal with no framework and no logging. -->
  <subpackage name="audit.journal">
    <disallow pkg="org.osgi"/>
    <disallow pkg="org.slf4j"/>
  </subpackage>

  <subpackage name="audit.topic">
    <allow pkg="org.apache.kafka.clients"/>
    <allow pkg="org.apache.kafka.common"/>
  </subpackage>

  <subpackage name="(cluster|console|users|remote|registry\.store)" regex="true">
    <allow pkg="org.apache.kafka.clients"/>
    <allow pkg="org.apache.kafka.common"/>
  </subpackage>

  <subpackage name="(kafka|s3)\.tiered" regex="true">
    <allow pkg="org.apache.kafka.common"/>
    <allow pkg="org.apache.kafka.server.log.remote.storage"/>
  </subpackage>

  <!-- It runs on stock workers too, and so keeps to what Kafka promises. -->
  <subpackage name="s3.archive">
    <allow pkg="org.apache.kafka.clients"/>
    <allow pkg="org.apache.kafka.common"/>
    <subpackage name="connect">
      <allow pkg="org.apache.kafka.connect"/>
    </subpackage>
  </subpackage>

  <subpackage name="transfer">
    <allow pkg="org.apache.kafka.clients"/>
    <allow pkg="org.apache.kafka.common"/>
  </subpackage>

  <!-- Classes that applications name in a Kafka client's settings. -->
  <subpackage name="(credentials|secrets|secrets\.vault)\.kafka" regex="true">
    <allow pkg="org.apache.kafka.common"/>
  </subpackage>

  <!-- Like the engine's, Connect's classes beyond its plugin API change between releases. -->
  <subpackage name="(connect|mirror)" regex="true">
    <allow pkg="org.apache.kafka"/>
  </subpackage>

  <subpackage name="serde.schema">
    <allow pkg="org.apache.kafka.common"/>
    <allow pkg="org.apache.kafka.connect"/>
    <!-- The command line uses it too, with neither Kafka nor Avro. -->
    <subpackage name="internal">
      <disallow pkg="org.apache"/>
    </subpackage>
  </subpackage>

  <subpackage name="serde.encrypted">
    <allow pkg="org.apache.kafka.clients"/>
    <allow pkg="org.apache.kafka.common"/>
    <allow pkg="org.apache.kafka.connect"/>
    <disallow pkg="org.slf4j"/>
    <!-- The broker copies it in, and must never come to hold a key. -->
    <subpackage name="internal">
      <disallow pkg="javax.crypto"/>
      <disallow pkg="org.apache"/>
    </subpackage>
  </subpackage>

  <!-- It names callers by Kafka's own rules, whose few classes the bundle http copies in. -->
  <subpackage name="credentials.http">
    <allow pkg="org.apache.kafka.common.security"/>
  </subpackage>

  <subpackage name="broker.auth">
    <allow pkg="org.apache.kafka.common"/>
  </subpackage>

  <subpackage name="kafka.internal">
    <allow pkg="org.apache.kafka"/>
  </subpackage>

  <!-- The one place that an upgrade of Kafka can break. -->
  <subpackage name="broker.(engine|zk)" regex="true">
    <allow pkg="kafka"/>
    <allow pkg="scala"/>
    <allow pkg="org.apache.kafka"/>
  </subpackage>
</import-control>
