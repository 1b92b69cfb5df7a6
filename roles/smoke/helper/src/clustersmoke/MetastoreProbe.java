package clustersmoke;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;

/** Asks each metastore in SMOKE_HIVE_METASTORES by itself. Hive's own clients fail over, which hides a dead one. */
final class MetastoreProbe {
  private static final long NAMES_MILLIS = 40_000;
  private static final long DETAIL_MILLIS = 30_000;
  private static final int BATCH = 200;

  static List<Row> survey(boolean listsObjects) throws Exception {
    Survey survey = new Survey();
    IMetaStoreClient working = null;
    for (String uri : Survey.variable("SMOKE_HIVE_METASTORES").split(",")) {
      Row row = survey.add(Survey.instance("metastore", URI.create(uri).getHost(), URI.create(uri).getPort()));
      try {
        IMetaStoreClient client = connect(uri);
        client.getDatabases("default");
        row.with("version", versionOf(client));
        working = client;
      } catch (TException | InvocationTargetException e) {
        row.with("fault", "does not list its databases").with("said", "Error: " + Row.describe(e));
      }
    }
    if (listsObjects && working != null) {
      try {
        survey.rows.addAll(objects(working));
      } catch (TException | TimeoutException e) {
        System.err.println("The tables cannot be listed: " + Row.describe(e));  // a part of the list would look like a loss
      }
    }
    return survey.rows;
  }

  private static IMetaStoreClient connect(String uri) throws Exception {
    HiveConf conf = new HiveConf();
    for (String prefix : Arrays.asList("hive.metastore.", "metastore.")) {
      conf.set(prefix + (prefix.startsWith("hive") ? "uris" : "thrift.uris"), uri);
      conf.set(prefix + "connect.retries", "1");
      conf.set(prefix + "client.socket.timeout", "30s");
    }
    // Hive 2 takes a HiveConf, and Hive 3 any Configuration.
    for (Constructor<?> each : HiveMetaStoreClient.class.getConstructors()) {
      if (each.getParameterCount() == 1 && each.getParameterTypes()[0].isInstance(conf)) {
        return (IMetaStoreClient) each.newInstance(conf);
      }
    }
    throw new NoSuchMethodException("HiveMetaStoreClient(Configuration)");
  }

  /** Null before Hive 4, whose metastores all call themselves 3.0. */
  private static String versionOf(IMetaStoreClient client) {
    try {
      String version = (String) client.getClass().getMethod("getServerVersion").invoke(client);
      return "3.0".equals(version) ? null : version;
    } catch (ReflectiveOperationException e) {
      return null;
    }
  }

  /** Names all, and describes as many tables as the time allows. */
  private static List<Row> objects(IMetaStoreClient client) throws TException, TimeoutException {
    Survey survey = new Survey();
    long namesEnd = System.currentTimeMillis() + NAMES_MILLIS;
    List<String> names = new ArrayList<>();
    for (String database : survey.firstOf("database", client.getAllDatabases())) {
      survey.object("database", database);
      if (System.currentTimeMillis() > namesEnd) {
        throw new TimeoutException("there are too many databases");
      }
      try {
        client.getAllTables(database).forEach(table -> names.add(database + "." + table));
      } catch (TException e) {
        if (!Row.describe(e).matches("(?is).*(denied|AccessControl|not authorized|NoSuchObject|UnknownDB).*")) {
          throw e;
        }
        System.err.println(database + " is closed to this account, or was just dropped: " + Row.describe(e));
      }
    }
    Map<String, Map<String, Row>> byDatabase = new TreeMap<>();
    for (String name : survey.firstOf("table", names)) {
      byDatabase.computeIfAbsent(name.split("\\.", 2)[0], key -> new TreeMap<>()).put(name.split("\\.", 2)[1], survey.object("table", name));
    }
    long end = System.currentTimeMillis() + DETAIL_MILLIS;
    for (Map.Entry<String, Map<String, Row>> database : byDatabase.entrySet()) {
      List<String> tables = new ArrayList<>(database.getValue().keySet());
      for (int first = 0; first < tables.size() && System.currentTimeMillis() < end; first += BATCH) {
        try {
          for (Table table : client.getTableObjectsByName(database.getKey(), tables.subList(first, Math.min(tables.size(), first + BATCH)))) {
            Row row = database.getValue().get(table.getTableName()).with("schema", Survey.hash(columnsOf(table)));
            if (table.getPartitionKeysSize() > 0 && System.currentTimeMillis() < end) {
              row.with("partitions", client.getNumPartitionsByFilter(database.getKey(), table.getTableName(), ""));
            }
          }
        } catch (TException e) {
          System.err.println("Tables of " + database.getKey() + " cannot be described: " + Row.describe(e));
        }
      }
    }
    return survey.rows;
  }

  private static List<String> columnsOf(Table table) {
    return Stream.of(table.getSd() == null ? null : table.getSd().getCols(), table.getPartitionKeys())
        .flatMap(columns -> columns == null ? Stream.empty() : columns.stream())
        .map(column -> column.getName() + " " + column.getType())
        .collect(Collectors.toList());
  }
}
