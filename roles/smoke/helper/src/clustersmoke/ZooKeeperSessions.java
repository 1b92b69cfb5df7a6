package clustersmoke;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.security.KeyStore;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Scanner;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.AppConfigurationEntry.LoginModuleControlFlag;
import org.apache.hadoop.conf.Configuration;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.client.FourLetterWordMain;

/** Connects to ZooKeeper as the site's clients do: with the run's ticket, and over TLS where that is asked for. */
final class ZooKeeperSessions {
  private static final int MILLIS = 10_000;
  private static final String JAAS = "java.security.auth.login.config";

  private final boolean usesTls = Boolean.parseBoolean(Survey.variable("SMOKE_ZOOKEEPER_TLS"));
  private final boolean offersTicket = System.getProperty(JAAS) != null || !Survey.variable("SMOKE_PRINCIPAL").isEmpty();

  ZooKeeperSessions() throws Exception {
    Configuration hadoop = ClientSettings.load();
    setUnlessGiven("zookeeper.server.principal", hadoop.get("hadoop.zk.server.principal"));
    if (offersTicket && System.getProperty(JAAS) == null) {
      useTicketCache();
    }
    if (usesTls) {
      useTls(hadoop);
    }
  }

  /** An ensemble beside a secured Hadoop need not speak SASL, so a login that fails is followed by a session without one. */
  ZooKeeper open(String members) throws Exception {
    try {
      return connect(members, offersTicket);
    } catch (KeeperException e) {
      if (!offersTicket) {
        throw e;
      }
      return connect(members, false);
    }
  }

  /** Null without a ticket. */
  Boolean takesTicket(String member) throws Exception {
    if (!offersTicket) {
      return null;
    }
    try {
      connect(member, true).close();
      return true;
    } catch (KeeperException e) {
      return false;
    }
  }

  /** A member's answer to `srvr`, which is always allowed. One outside the quorum still answers `ruok`. */
  String status(String host, int port) throws Exception {
    if (usesTls) {
      try {
        return (String) FourLetterWordMain.class.getMethod("send4LetterWord", String.class, int.class, String.class, boolean.class, int.class)
            .invoke(null, host, port, "srvr", true, MILLIS);
      } catch (InvocationTargetException e) {
        if (e.getCause().getClass().getSimpleName().equals("SSLContextException")) {
          throw new BadInput("the client's stores for TLS cannot be loaded: " + Row.describe(e));
        }
        throw new IOException(e.getCause());
      }
    }
    try (Socket socket = new Socket()) {
      socket.connect(new InetSocketAddress(host, port), MILLIS);
      socket.setSoTimeout(MILLIS);
      socket.getOutputStream().write("srvr".getBytes(StandardCharsets.US_ASCII));
      Scanner answer = new Scanner(socket.getInputStream(), "UTF-8").useDelimiter("\\A");
      return answer.hasNext() ? answer.next() : "";
    }
  }

  private static ZooKeeper connect(String members, boolean logsIn) throws Exception {
    System.setProperty("zookeeper.sasl.client", String.valueOf(logsIn));
    ZooKeeper session = new ZooKeeper(members, 3 * MILLIS, event -> { });
    for (long end = System.currentTimeMillis() + MILLIS; ; Thread.sleep(200)) {
      try {
        session.exists("/", false);
        return session;
      } catch (KeeperException e) {
        if (e.code() != KeeperException.Code.CONNECTIONLOSS || System.currentTimeMillis() > end) {
          session.close();
          throw e;
        }
      }
    }
  }

  private static void useTicketCache() {
    Map<String, String> options = new HashMap<>();
    options.put("useTicketCache", "true");
    options.put("doNotPrompt", "true");
    AppConfigurationEntry[] entry = {new AppConfigurationEntry("com.sun.security.auth.module.Krb5LoginModule", LoginModuleControlFlag.REQUIRED, options)};
    javax.security.auth.login.Configuration.setConfiguration(new javax.security.auth.login.Configuration() {
      @Override
      public AppConfigurationEntry[] getAppConfigurationEntry(String name) {
        return name.equals("Client") ? entry : null;
      }
    });
  }

  /** Each store is the first that this account can read: the JVM's own, Hadoop's for ZooKeeper, zoo.cfg's, or Hadoop's for HTTPS. */
  private static void useTls(Configuration hadoop) throws Exception {
    if (Arrays.stream(FourLetterWordMain.class.getMethods()).noneMatch(method -> method.getParameterCount() == 5)) {
      throw new BadInput("the ZooKeeper client on Hadoop's classpath is older than 3.5, and has no TLS");
    }
    System.setProperty("zookeeper.client.secure", "true");
    System.setProperty("zookeeper.clientCnxnSocket", "org.apache.zookeeper.ClientCnxnSocketNetty");
    hadoop.addResource(hadoop.get("hadoop.ssl.client.conf", "ssl-client.xml"));
    Properties own = new Properties();
    if (new File(Survey.variable("SMOKE_ZOOKEEPER_CONFIG")).canRead()) {
      try (InputStream file = new FileInputStream(Survey.variable("SMOKE_ZOOKEEPER_CONFIG"))) {
        own.load(file);
      }
    }
    own.stringPropertyNames().forEach(name -> hadoop.set("zoo.cfg." + name.toLowerCase(), own.getProperty(name)));
    for (String store : Arrays.asList("trustStore", "keyStore")) {
      for (String prefix : Arrays.asList("hadoop.zk.ssl.", "ha.zookeeper.ssl.", "zoo.cfg.ssl.", "ssl.client.")) {
        String from = prefix + store.toLowerCase(), to = "zookeeper.ssl." + store;
        if (System.getProperty(to + ".location") == null && new File(hadoop.getTrimmed(from + ".location", "")).canRead()) {
          char[] password = hadoop.getPassword(from + ".password");
          String file = hadoop.getTrimmed(from + ".location");
          System.setProperty(to + ".location", password == null && store.equals("trustStore") && !file.endsWith(".pem") ? asPem(file) : file);
          setUnlessGiven(to + ".password", password == null ? null : new String(password));
        }
      }
    }
  }

  /** Java reads a JKS store's certificates without its password, and ZooKeeper does not. */
  private static String asPem(String store) throws Exception {
    KeyStore trusted = KeyStore.getInstance("JKS");
    try (InputStream file = new FileInputStream(store)) {
      trusted.load(file, null);
    }
    File pem = File.createTempFile("trusted", ".pem");
    pem.deleteOnExit();
    try (PrintStream out = new PrintStream(pem)) {
      for (String alias : Collections.list(trusted.aliases())) {
        String text = Base64.getMimeEncoder().encodeToString(trusted.getCertificate(alias).getEncoded());
        out.println("-----BEGIN CERTIFICATE-----\n" + text + "\n-----END CERTIFICATE-----");
      }
    }
    return pem.getPath();
  }

  private static void setUnlessGiven(String name, String value) {
    if (value != null && System.getProperty(name) == null) {
      System.setProperty(name, value);
    }
  }
}
