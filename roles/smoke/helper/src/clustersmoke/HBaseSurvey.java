package clustersmoke;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hbase.ClusterMetrics;
import org.apache.hadoop.hbase.ServerName;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.master.RegionState;

/** HBase's masters and region servers, the regions that do not come to rest, and the site's tables. */
final class HBaseSurvey {
  private static final long STUCK_MILLIS = 60_000;

  private final Admin admin;
  private final Survey survey = new Survey();

  HBaseSurvey(Admin admin) {
    this.admin = admin;
  }

  List<Row> read(boolean listsObjects) throws Exception {
    ClusterMetrics cluster = admin.getClusterMetrics();
    Integer masterPort = cluster.getMasterInfoPort();
    add("HBase master", cluster.getMasterName(), masterPort).with("state", "active").with("version", cluster.getHBaseVersion());
    for (ServerName backup : cluster.getBackupMasterNames()) {
      // ZooKeeper lists one that was killed until its session ends.
      String refusal = Nodes.refusal(new InetSocketAddress(backup.getHostname(), backup.getPort()));
      add("HBase master", backup, masterPort).with("state", "backup").with("fault", refusal == null ? "" : "is a backup, and its " + refusal);
    }
    Set<String> hosts = new HashSet<>();
    cluster.getLiveServerMetrics().forEach((server, metrics) -> {
      hosts.add(server.getHostname());
      add("region server", server, metrics.getInfoServerPort());
    });
    cluster.getDeadServerNames().stream().filter(server -> hosts.add(server.getHostname()))
        .forEach(server -> add("region server", server, null).with("fault", "is dead").with("may_be_removed", true));
    for (RegionState region : stuck(cluster)) {
      String name = region.getRegion().getRegionNameAsString();
      survey.trouble(region.getServerName() == null ? "" : region.getServerName().getHostname(), region.getRegion().getEncodedName(),
          "the region " + name + " is stuck in transition");
    }
    if (listsObjects) {
      addTables();
    }
    return survey.rows;
  }

  /** A client is told only the active master's release, so the others' web addresses are passed on. */
  private Row add(String role, ServerName server, Integer webPort) {
    boolean usesTls = admin.getConfiguration().getBoolean("hbase.ssl.enabled", false);
    String url = webPort == null || webPort <= 0 ? null : (usesTls ? "https://" : "http://") + server.getHostname() + ":" + webPort;
    return survey.add(Survey.instance(role, server.getHostname(), server.getPort()).with("url", url));
  }

  /** Those in transition in every sample for a minute. Each retry renews a region's own stamp, so that cannot tell. */
  private List<RegionState> stuck(ClusterMetrics first) throws Exception {
    List<RegionState> moving = first.getRegionStatesInTransition();
    for (long end = System.currentTimeMillis() + STUCK_MILLIS; !moving.isEmpty() && System.currentTimeMillis() < end; ) {
      Thread.sleep(2000);
      Set<String> before = moving.stream().map(each -> each.getRegion().getEncodedName()).collect(Collectors.toSet());
      moving = admin.getClusterMetrics(EnumSet.of(ClusterMetrics.Option.REGIONS_IN_TRANSITION)).getRegionStatesInTransition().stream()
          .filter(each -> before.contains(each.getRegion().getEncodedName()))
          .collect(Collectors.toList());
    }
    return moving;
  }

  /** An account may see a table's name and not its families. */
  private void addTables() throws IOException {
    Map<String, String> schemas = new HashMap<>();
    for (TableDescriptor table : admin.listTableDescriptors()) {
      schemas.put(table.getTableName().getNameAsString(), Survey.hash(
          Arrays.stream(table.getColumnFamilies()).map(family -> family.getNameAsString() + " " + family.getMaxVersions()).collect(Collectors.toList())));
    }
    List<String> names = Arrays.stream(admin.listTableNames()).map(TableName::getNameAsString).collect(Collectors.toList());
    survey.firstOf("table", names).forEach(name -> survey.object("table", name).with("schema", schemas.get(name)));
  }
}
