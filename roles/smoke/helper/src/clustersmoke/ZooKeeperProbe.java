package clustersmoke;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Id;
import org.apache.zookeeper.data.Stat;

/** Observes the members in SMOKE_ZOOKEEPER, with the client that is on Hadoop's classpath. */
final class ZooKeeperProbe {
  private static final long ELECTION_MILLIS = 10_000;

  private final String ensemble = Survey.variable("SMOKE_ZOOKEEPER").replaceAll("\\s", "");
  private final String root = ensemble.replaceFirst("^[^/]*", "");
  private final ZooKeeperSessions sessions;

  ZooKeeperProbe() throws Exception {
    sessions = new ZooKeeperSessions();
  }

  List<Row> run(String command, List<String> arguments) throws Exception {
    if (command.equals("survey")) {
      List<Row> members = settledMembers();
      for (Row each : members) {
        each.with("takes_ticket", each.get("fault").equals("") ? sessions.takesTicket(each.get("name") + ":" + each.get("port")) : null);
      }
      return members;
    }
    ZooKeeper session = sessions.open(ensemble);
    try {
      switch (command) {
        case "round-trip":
          return roundTrip(session, "/" + arguments.get(0), arguments.get(1));
        case "children":
          return children(session, arguments.get(0));
        case "write-canary":
          if (session.exists("/" + arguments.get(0), false) != null) {
            delete(session, "/" + arguments.get(0));
          }
          List<ACL> acl = new ArrayList<>(ZooDefs.Ids.READ_ACL_UNSAFE);
          acl.add(new ACL(ZooDefs.Perms.READ, new Id("ip", "127.0.0.1")));
          session.create("/" + arguments.get(0), bytes("Zürich " + System.currentTimeMillis()), acl, CreateMode.PERSISTENT);
          return canary(session, "/" + arguments.get(0));
        case "read-canary":
          return canary(session, "/" + arguments.get(0));
        default:
          List<String> names = Survey.matching(session.getChildren("/", false), arguments);
          for (String name : command.equals("remove") ? names : new ArrayList<String>()) {
            delete(session, "/" + name);
          }
          return Survey.named(names);
      }
    } finally {
      session.close();
    }
  }

  private List<Row> settledMembers() throws Exception {
    for (long end = System.currentTimeMillis() + ELECTION_MILLIS; ; Thread.sleep(2000)) {
      List<Row> rows = members();
      if (rows.stream().noneMatch(row -> row.get("fault").toString().contains("not currently serving")) || System.currentTimeMillis() > end) {
        return rows;
      }
    }
  }

  private List<Row> members() throws Exception {
    return Nodes.each(Arrays.asList(ensemble.replaceFirst("/.*", "").split(",")), member -> {
      String host = member.replaceFirst(":\\d+$", "");
      int port = host.equals(member) ? 2181 : Integer.parseInt(member.substring(host.length() + 1));
      Row row = Survey.instance("ZooKeeper member", host, port);
      String answer;
      try {
        answer = sessions.status(host, port).trim();
      } catch (IOException e) {
        answer = Row.describe(e);
      }
      String mode = found("(?m)^Mode: (\\S+)", answer);
      if (mode == null || mode.equals("read-only")) {
        row.with("fault", "is outside the quorum: " + (mode != null ? "it is read-only" : answer.isEmpty() ? "no answer" : answer.split("\n")[0]));
      }
      return row.with("state", mode).with("version", found("version: (.+?)(?:-+[0-9a-f]{7,}|--1)?,", answer));
    });
  }

  /** The znode is ephemeral, so it goes with the session however this JVM ends. */
  private List<Row> roundTrip(ZooKeeper writer, String path, String text) throws Exception {
    writer.create(path, bytes(text), ZooDefs.Ids.READ_ACL_UNSAFE, CreateMode.EPHEMERAL);
    List<Row> rows = new ArrayList<>();
    for (Row member : members().stream().filter(row -> row.get("state") != null).collect(Collectors.toList())) {
      Row row = new Row().with("host", member.get("name")).with("port", member.get("port"));
      try {
        ZooKeeper reader = sessions.open(member.get("name") + ":" + member.get("port") + root);
        try {
          reader.sync(path, (code, at, context) -> { }, null);  // the read waits behind it, until the member has caught up
          row.with("read", text(reader.getData(path, false, null)));
        } finally {
          reader.close();
        }
      } catch (KeeperException e) {
        row.with("read", Row.describe(e));
      }
      rows.add(row);
    }
    return rows;
  }

  private static List<Row> children(ZooKeeper session, String path) throws Exception {
    List<Row> rows = new ArrayList<>();
    for (String name : session.exists(path, false) == null ? new ArrayList<String>() : session.getChildren(path, false)) {
      try {
        rows.add(new Row().with("name", name).with("data", text(session.getData(path + "/" + name, false, null))));
      } catch (KeeperException.NoNodeException e) {
        System.err.println(name + " has just left");
      }
    }
    return rows;
  }

  private static List<Row> canary(ZooKeeper session, String path) throws Exception {
    List<Row> rows = new ArrayList<>();
    if (session.exists(path, false) != null) {
      rows.add(new Row().with("znode", path).with("data", text(session.getData(path, false, null))));
      session.getACL(path, new Stat()).forEach(
          each -> rows.add(new Row().with("acl", each.getId().getScheme() + ":" + each.getId().getId() + ":" + each.getPerms())));
    }
    return rows;
  }

  private static void delete(ZooKeeper session, String path) throws Exception {
    for (String child : session.getChildren(path, false)) {
      delete(session, path + "/" + child);
    }
    session.delete(path, -1);
  }

  private static String found(String pattern, String text) {
    Matcher matcher = Pattern.compile(pattern).matcher(text);
    return matcher.find() ? matcher.group(1) : null;
  }

  private static byte[] bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  private static String text(byte[] bytes) {
    return bytes == null ? "" : new String(bytes, StandardCharsets.UTF_8);
  }
}
