package clustersmoke;

import java.lang.reflect.Field;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.AdminClient;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.DescribeTopicsResult;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Kafka's brokers, the partitions that lack a leader or a replica, and the site's topics. */
final class KafkaSurvey {
  private static final long CATCH_UP_MILLIS = 10_000;
  /** Produce, Fetch, ListOffsets, Metadata, OffsetCommit and OffsetFetch, none of which depends on the controller's release. */
  private static final Pattern NEWEST_OF_A_REQUEST = Pattern.compile("\\([0-389]\\): (?:\\d+ to )?(\\d+)");

  private final AdminClient admin;
  private final Survey survey = new Survey();

  KafkaSurvey(AdminClient admin) {
    this.admin = admin;
  }

  List<Row> read(boolean listsObjects) throws Exception {
    Collection<Node> brokers = admin.describeCluster().nodes().get();
    survey.rows.addAll(Nodes.each(new ArrayList<>(brokers), this::broker));
    Set<String> addresses = brokers.stream().map(each -> each.host() + ":" + each.port()).collect(Collectors.toSet());
    for (String listed : Survey.variable("SMOKE_KAFKA_SERVERS").replaceAll("\\w+://|\\s", "").split(",")) {
      String host = listed.replaceFirst(":\\d+$", "");
      int port = Integer.parseInt(listed.substring(host.length() + 1));
      String refusal = addresses.contains(listed) ? null : Nodes.refusal(new InetSocketAddress(host, port));
      if (refusal != null) {
        survey.add(Survey.instance("broker", host, port)).with("fault", "is down: " + refusal);
      }
    }
    Map<String, TopicDescription> topics = topics();
    for (long end = System.currentTimeMillis() + CATCH_UP_MILLIS; !lacking(topics).isEmpty() && System.currentTimeMillis() < end; ) {
      Thread.sleep(2000);
      topics = topics();
    }
    Map<Integer, String> hosts = brokers.stream().collect(Collectors.toMap(Node::id, Node::host));
    lacking(topics).forEach((id, count) -> survey
        .trouble(hosts.getOrDefault(id, ""), "broker " + id, id < 0 ? count + " partitions are offline" : "broker " + id + " is out of sync for " + count + " partitions")
        .with("id", id.toString()).with("count", count));
    survey.add(new Row().with("kind", "seen").with("count", topics.size()));
    for (String name : listsObjects ? survey.firstOf("topic", topics.keySet()) : new ArrayList<String>()) {
      if (!topics.get(name).isInternal()) {
        survey.object("topic", name).with("partitions", topics.get(name).partitions().size());
      }
    }
    return survey.rows;
  }

  /** The request for a broker's settings goes to that broker, so even a denial is its own answer. */
  private Row broker(Node node) throws Exception {
    Row row = Survey.instance("broker", node.host(), node.port()).with("id", node.idString());
    try {
      String minutes = settingOf(node, "offsets.retention.minutes");
      return row.with("version", protocolOf(node)).with("offsets_kept_minutes", minutes == null ? null : Long.valueOf(minutes));
    } catch (ExecutionException e) {
      return row.with("fault", "is registered, but does not answer: " + Row.describe(e));
    }
  }

  /** Null if the account may not read it. */
  private String settingOf(Node broker, String name) throws Exception {
    ConfigResource resource = new ConfigResource(ConfigResource.Type.BROKER, broker.idString());
    try {
      ConfigEntry entry = admin.describeConfigs(Collections.singleton(resource)).all().get().get(resource).get(name);
      return entry == null ? null : entry.value();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof AuthorizationException) {
        return null;
      }
      throw e;
    }
  }

  /** No broker tells a client its release, but the versions of the requests that it takes differ between releases. */
  private String protocolOf(Node node) {
    try {
      Object known = field(field(admin, "client"), "apiVersions");
      Matcher found = NEWEST_OF_A_REQUEST.matcher(String.valueOf(known.getClass().getMethod("get", String.class).invoke(known, node.idString())));
      StringJoiner versions = new StringJoiner(".", "protocol ", "").setEmptyValue("");
      while (found.find()) {
        versions.add(found.group(1));
      }
      return versions.length() == 0 ? null : versions.toString();
    } catch (ReflectiveOperationException e) {
      return null;
    }
  }

  private static Object field(Object owner, String name) throws ReflectiveOperationException {
    Field field = owner.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return field.get(owner);
  }

  private Map<String, TopicDescription> topics() throws Exception {
    return describe(admin.listTopics(new ListTopicsOptions().listInternal(true)).names().get());
  }

  /** Leaves out those that do not exist. Kafka 3.1 renamed the call for the results, and 4.0 dropped the old name. */
  @SuppressWarnings("unchecked")
  Map<String, TopicDescription> describe(Collection<String> names) throws Exception {
    DescribeTopicsResult result = admin.describeTopics(names);
    Object futures;
    try {
      futures = DescribeTopicsResult.class.getMethod("topicNameValues").invoke(result);
    } catch (NoSuchMethodException e) {
      futures = result.values();
    }
    Map<String, TopicDescription> topics = new HashMap<>();
    for (Map.Entry<String, KafkaFuture<TopicDescription>> each : ((Map<String, KafkaFuture<TopicDescription>>) futures).entrySet()) {
      try {
        topics.put(each.getKey(), each.getValue().get());
      } catch (ExecutionException e) {
        if (!(e.getCause() instanceof UnknownTopicOrPartitionException)) {
          throw e;
        }
      }
    }
    return topics;
  }

  /** For how many partitions each broker is out of sync. Under -1, how many have no leader. */
  private Map<Integer, Integer> lacking(Map<String, TopicDescription> topics) {
    Map<Integer, Integer> counts = new TreeMap<>();
    Map<TopicPartition, ?> moving = null;
    for (TopicDescription topic : topics.values()) {
      for (TopicPartitionInfo partition : topic.partitions()) {
        if (partition.leader() == null || partition.leader().id() < 0) {
          counts.merge(-1, 1, Integer::sum);
        }
        for (Node replica : partition.replicas()) {
          if (partition.isr().stream().noneMatch(each -> each.id() == replica.id())) {
            moving = moving == null ? reassignments() : moving;
            boolean isCatchingUp = !replica.isEmpty() && moving.containsKey(new TopicPartition(topic.name(), partition.partition()));
            counts.merge(replica.id(), isCatchingUp ? 0 : 1, Integer::sum);
          }
        }
      }
    }
    counts.values().removeIf(count -> count == 0);
    return counts;
  }

  /** Empty before Kafka 2.4, and for an account that may not describe the cluster. */
  @SuppressWarnings("unchecked")
  private Map<TopicPartition, ?> reassignments() {
    try {
      Object result = AdminClient.class.getMethod("listPartitionReassignments").invoke(admin);
      return ((KafkaFuture<Map<TopicPartition, ?>>) result.getClass().getMethod("reassignments").invoke(result)).get();
    } catch (ReflectiveOperationException | ExecutionException | InterruptedException e) {
      return Collections.emptyMap();
    }
  }
}
