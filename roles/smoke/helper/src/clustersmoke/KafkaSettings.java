package clustersmoke;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Properties;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.Configuration;

/** The site's settings for a Kafka client, with the run's ticket and with bounded waits. */
final class KafkaSettings {
  static final int MILLIS = 20_000;
  private static final String SERVICE_NAME = "sasl.kerberos.service.name";

  static Properties load() throws IOException {
    Properties settings = new Properties();
    try (InputStream file = new FileInputStream(Survey.variable("SMOKE_KAFKA_CONFIG"))) {
      settings.load(file);
    }
    settings.stringPropertyNames().forEach(name -> settings.put(name, settings.getProperty(name).trim()));
    settings.put("bootstrap.servers", Survey.variable("SMOKE_KAFKA_SERVERS"));
    settings.putIfAbsent("security.protocol", System.getenv().getOrDefault("SMOKE_KAFKA_PROTOCOL", "PLAINTEXT"));
    if (settings.getProperty("security.protocol").startsWith("SASL") && settings.getProperty("sasl.mechanism", "GSSAPI").equals("GSSAPI")) {
      useKerberos(settings);
    }
    // These name another application's work.
    settings.remove("group.id");
    settings.remove("transactional.id");
    for (String name : new String[] {"request.timeout.ms", "default.api.timeout.ms", "max.block.ms"}) {
      settings.put(name, String.valueOf(MILLIS));
    }
    settings.put("delivery.timeout.ms", String.valueOf(MILLIS + 1000));
    settings.put("linger.ms", "0");
    settings.put("acks", "all");
    settings.put("retries", "20");  // before 2.1 there are none, and a new topic's leader takes a moment
    settings.put("enable.auto.commit", "false");
    settings.put("allow.auto.create.topics", "false");
    return settings;
  }

  /** A broker's host may give every JVM the broker's own login, whose keytab this account cannot read. */
  private static void useKerberos(Properties settings) {
    AppConfigurationEntry[] entries = System.getProperty("java.security.auth.login.config") == null
        ? null : Configuration.getConfiguration().getAppConfigurationEntry("KafkaClient");
    Map<String, ?> options = entries == null ? null : entries[0].getOptions();
    Object serviceName = options == null ? null : options.get("serviceName");
    if (options == null || options.containsKey("keyTab") && !new File(options.get("keyTab").toString()).canRead()) {
      settings.putIfAbsent("sasl.jaas.config", "com.sun.security.auth.module.Krb5LoginModule required useTicketCache=true doNotPrompt=true;");
    }
    if (!settings.getProperty("sasl.jaas.config", "").contains("serviceName")) {
      settings.putIfAbsent(SERVICE_NAME, serviceName != null ? serviceName : System.getenv().getOrDefault("SMOKE_KAFKA_SERVICE_NAME", "kafka"));
    }
  }
}
