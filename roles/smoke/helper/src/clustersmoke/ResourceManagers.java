package clustersmoke;

import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** Connections to the active ResourceManager. By default, Hadoop waits a quarter of an hour for one. */
final class ResourceManagers {
  private static final Map<Long, YarnClient> CLIENTS = new HashMap<>();

  static YarnConfiguration waiting(Configuration site, long millis) {
    YarnConfiguration conf = new YarnConfiguration(site);
    conf.setLong(YarnConfiguration.RESOURCEMANAGER_CONNECT_MAX_WAIT_MS, millis);
    conf.setLong(YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS, Math.min(500, millis / 5));
    conf.unset(YarnConfiguration.CLIENT_FAILOVER_MAX_ATTEMPTS);
    conf.unset(YarnConfiguration.CLIENT_FAILOVER_SLEEPTIME_BASE_MS);
    conf.unset(YarnConfiguration.CLIENT_FAILOVER_SLEEPTIME_MAX_MS);
    conf.setInt("ipc.client.connect.max.retries", 0);
    conf.setInt("ipc.client.connect.max.retries.on.timeouts", 0);
    // The run's own calls store no history, and must not wait for that server.
    conf.setBoolean(YarnConfiguration.TIMELINE_SERVICE_ENABLED, false);
    conf.setBoolean(YarnConfiguration.APPLICATION_HISTORY_ENABLED, false);
    return conf;
  }

  static synchronized YarnClient client(Configuration site, long millis) {
    return CLIENTS.computeIfAbsent(millis, key -> {
      YarnClient yarn = YarnClient.createYarnClient();
      yarn.init(waiting(site, millis));
      yarn.start();
      return yarn;
    });
  }
}
