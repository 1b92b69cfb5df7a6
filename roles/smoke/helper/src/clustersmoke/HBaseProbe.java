package clustersmoke;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HRegionLocation;
import org.apache.hadoop.hbase.ServerName;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.util.Bytes;

/** HBase's commands, and the tables that they make. */
final class HBaseProbe {
  private static final int MOST_REGIONS = 1000;
  private static final int VERSIONS = 3;
  private static final byte[] FAMILY = {'f'};
  private static final byte[] COLUMN = {'c'};

  private final Connection connection;
  private final Admin admin;

  HBaseProbe() throws IOException {
    Configuration conf = HBaseConfiguration.create();
    // The client would otherwise retry for twenty minutes.
    conf.setInt("hbase.client.retries.number", 5);
    conf.setInt("zookeeper.recovery.retry", 1);
    connection = ConnectionFactory.createConnection(conf);
    admin = connection.getAdmin();
  }

  List<Row> run(String command, List<String> arguments) throws Exception {
    switch (command) {
      case "survey":
        return new HBaseSurvey(admin).read(arguments.contains("objects"));
      case "round-trip":
        return roundTrip(TableName.valueOf(arguments.get(0)), arguments.get(1));
      case "write-canary":
        return writeCanary(TableName.valueOf(arguments.get(0)));
      case "read-canary":
        return cells(TableName.valueOf(arguments.get(0)));
      default:
        List<String> names = Survey.matching(
            Arrays.stream(admin.listTableNames()).map(name -> name.getNamespaceAsString() + ":" + name.getQualifierAsString()).collect(Collectors.toList()),
            arguments);
        for (String name : command.equals("remove") ? names : new ArrayList<String>()) {
          drop(TableName.valueOf(name));
        }
        return Survey.named(names);
    }
  }

  /** The master deals a new table's regions out in turn, so with one for each server every server should get one. */
  private List<Row> roundTrip(TableName name, String text) throws Exception {
    List<ServerName> servers = new ArrayList<>(admin.getClusterMetrics().getLiveServerMetrics().keySet());
    int regions = Math.min(MOST_REGIONS, Math.max(4, servers.size()));
    admin.createTable(table(name).build(), IntStream.range(1, regions).mapToObj(n -> Bytes.toBytes(String.format("%04d", n))).toArray(byte[][]::new));
    Map<ServerName, List<String>> keys = new TreeMap<>();
    servers.forEach(server -> keys.put(server, new ArrayList<>()));
    for (HRegionLocation region : connection.getRegionLocator(name).getAllRegionLocations()) {
      keys.computeIfAbsent(region.getServerName(), server -> new ArrayList<>()).add(Bytes.toString(region.getRegion().getStartKey()) + "-row");
    }
    List<Row> rows = Nodes.each(new ArrayList<>(keys.keySet()), server -> through(name, keys.get(server), text).with("host", server.getHostname()));
    drop(name);
    return rows;
  }

  private Row through(TableName name, List<String> keys, String text) throws Exception {
    List<String> sent = keys.stream().map(key -> key + " " + text).collect(Collectors.toList());
    List<String> got = new ArrayList<>();
    List<String> scanned = new ArrayList<>();
    Row row = new Row().with("sent", sent).with("got", got).with("scanned", scanned).with("failure", "");
    try (Table table = connection.getTable(name)) {
      for (String each : keys) {
        byte[] key = Bytes.toBytes(each);
        table.put(new Put(key).addColumn(FAMILY, COLUMN, Bytes.toBytes(text)));
        got.add(shown(table.get(new Get(key))));
        try (ResultScanner scanner = table.getScanner(new Scan().withStartRow(key).withStopRow(Bytes.add(key, COLUMN)))) {
          for (Result result; (result = scanner.next()) != null; ) {
            scanned.add(shown(result));
          }
        }
      }
    } catch (IOException e) {
      row.with("failure", Survey.blame(e));
    }
    return row;
  }

  /** Flushes, so that the rows are in files of this release. */
  private List<Row> writeCanary(TableName name) throws Exception {
    if (admin.tableExists(name)) {
      drop(name);
    }
    admin.createTable(table(name).build());
    try (Table table = connection.getTable(name)) {
      for (int version = 1; version <= VERSIONS; version++) {
        for (String key : Arrays.asList("Zürich", "Oslo")) {
          table.put(new Put(Bytes.toBytes(key)).addColumn(FAMILY, COLUMN, version, Bytes.toBytes(key + " " + version)));
        }
      }
    }
    admin.flush(name);
    return cells(name);
  }

  private List<Row> cells(TableName name) throws IOException {
    List<Row> rows = new ArrayList<>();
    if (!admin.tableExists(name)) {
      return rows;
    }
    try (Table table = connection.getTable(name); ResultScanner scanner = table.getScanner(new Scan().readAllVersions())) {
      for (Result each; (each = scanner.next()) != null; ) {
        for (Cell cell : each.rawCells()) {
          rows.add(new Row().with("row", Bytes.toString(each.getRow())).with("version", cell.getTimestamp()).with("value", Bytes.toString(CellUtil.cloneValue(cell))));
        }
      }
    }
    return rows;
  }

  private static TableDescriptorBuilder table(TableName name) {
    return TableDescriptorBuilder.newBuilder(name).setColumnFamily(ColumnFamilyDescriptorBuilder.newBuilder(FAMILY).setMaxVersions(VERSIONS).build());
  }

  private static String shown(Result result) {
    return result.isEmpty() ? "no row" : Bytes.toString(result.getRow()) + " " + Bytes.toString(result.getValue(FAMILY, COLUMN));
  }

  private void drop(TableName name) throws IOException {
    if (admin.isTableEnabled(name)) {
      admin.disableTable(name);
    }
    admin.deleteTable(name);
  }
}
