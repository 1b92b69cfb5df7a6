package clustersmoke;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.AdminClient;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Kafka's commands, and the topics that they make. */
final class KafkaProbe {
  private static final int MESSAGES = 10;
  private static final int MOST_REPLICAS = 3;

  private final Properties settings;
  private final AdminClient admin;

  KafkaProbe() throws Exception {
    settings = KafkaSettings.load();
    admin = AdminClient.create(settings);
  }

  List<Row> run(String command, List<String> arguments) throws Exception {
    switch (command) {
      case "survey":
        return new KafkaSurvey(admin).read(arguments.contains("objects"));
      case "round-trip":
        return roundTrip(arguments.get(0), arguments.get(1));
      case "write-canary":
        return writeCanary(arguments.get(0));
      case "read-canary":
        return messagesOf(arguments.get(0));
      case "write-offset":
        return writeOffset(arguments.get(0));
      case "read-offset":
        return offsetOf(arguments.get(0));
      default:
        List<String> names = Survey.matching(admin.listTopics().names().get(), arguments);
        if (command.equals("remove")) {
          delete(names);  // which also drops the offsets in them, and a group that has no others
        }
        return Survey.named(names);
    }
  }

  /** Each broker leads one partition, whose other replicas are on the next brokers. */
  private List<Row> roundTrip(String topic, String text) throws Exception {
    List<Node> brokers = brokers();
    create(topic, brokers, brokers.size(), Collections.emptyMap());
    List<Row> rows;
    // A producer that outlived the topic could make it again.
    try (KafkaProducer<String, String> producer = producer()) {
      rows = Nodes.each(brokers, broker -> {
        TopicPartition partition = new TopicPartition(topic, brokers.indexOf(broker));
        List<String> sent = messages(text + " through " + broker.id());
        Row row = new Row().with("host", broker.host()).with("sent", sent).with("received", sent.subList(0, 0)).with("failure", "");
        try {
          send(producer, partition, sent);
          return row.with("received", receive(partition));
        } catch (ExecutionException | TimeoutException | KafkaException e) {
          return row.with("failure", Survey.blame(e));
        }
      });
    }
    delete(Collections.singletonList(topic));
    return rows;
  }

  private List<Row> writeCanary(String topic) throws Exception {
    Map<String, String> kept = new HashMap<>();
    kept.put("retention.ms", "-1");
    kept.put("retention.bytes", "-1");
    kept.put("cleanup.policy", "delete");
    create(topic, brokers(), 1, kept);
    try (KafkaProducer<String, String> producer = producer()) {
      send(producer, new TopicPartition(topic, 0), messages("Zürich " + System.currentTimeMillis()));
    }
    return messagesOf(topic);
  }

  private List<Row> messagesOf(String topic) throws Exception {
    List<String> messages = admin.listTopics().names().get().contains(topic) ? receive(new TopicPartition(topic, 0)) : new ArrayList<>();
    return messages.stream().map(message -> new Row().with("message", message)).collect(Collectors.toList());
  }

  /** The group has the topic's name. */
  private List<Row> writeOffset(String topic) throws Exception {
    Properties own = new Properties();
    own.putAll(settings);
    own.put("group.id", topic);
    try (KafkaConsumer<String, String> consumer = consumer(own)) {
      consumer.commitSync(Collections.singletonMap(new TopicPartition(topic, 0), new OffsetAndMetadata(MESSAGES / 2)));
    }
    return offsetOf(topic);
  }

  private List<Row> offsetOf(String topic) throws Exception {
    List<Row> rows = new ArrayList<>();
    try {
      admin.listConsumerGroupOffsets(topic).partitionsToOffsetAndMetadata().get()
          .forEach((partition, at) -> rows.add(new Row().with("partition", partition.toString()).with("offset", at.offset())));
    } catch (ExecutionException e) {
      if (!(e.getCause() instanceof GroupIdNotFoundException)) {
        throw e;
      }
    }
    return rows;
  }

  private List<Node> brokers() throws Exception {
    return admin.describeCluster().nodes().get().stream().sorted(Comparator.comparingInt(Node::id)).collect(Collectors.toList());
  }

  private void create(String topic, List<Node> brokers, int partitions, Map<String, String> own) throws Exception {
    requireRemovable(topic);
    Map<Integer, List<Integer>> replicas = new HashMap<>();
    for (int first = 0; first < partitions; first++) {
      replicas.put(first, IntStream.range(first, first + Math.min(MOST_REPLICAS, brokers.size()))
          .mapToObj(place -> brokers.get(place % brokers.size()).id()).collect(Collectors.toList()));
    }
    admin.createTopics(Collections.singleton(new NewTopic(topic, replicas).configs(own))).all().get();
  }

  /** Makes no topic that the account could not see afterwards, or that the brokers say could not be deleted. */
  private void requireRemovable(String topic) throws Exception {
    new KafkaSurvey(admin).describe(Collections.singleton(topic));
    try {
      delete(Collections.singletonList(topic));
    } catch (ExecutionException e) {
      if (e.getCause().getClass().getSimpleName().equals("TopicDeletionDisabledException")) {
        throw new BadInput("delete.topic.enable is false, so a topic of the run's could never be removed");
      } else if (!(e.getCause() instanceof UnknownTopicOrPartitionException)) {
        throw e;
      }
    }
  }

  /** The brokers forget a topic a moment after the controller has. */
  private void delete(List<String> topics) throws Exception {
    admin.deleteTopics(topics).all().get();
    long end = System.currentTimeMillis() + KafkaSettings.MILLIS;
    while (!Collections.disjoint(admin.listTopics().names().get(), topics) && System.currentTimeMillis() < end) {
      Thread.sleep(200);
    }
  }

  private static List<String> messages(String text) {
    return IntStream.rangeClosed(1, MESSAGES).mapToObj(number -> number + " " + text).collect(Collectors.toList());
  }

  /** One at a time, since a retry could otherwise change their order. Each has a key, which a compacted topic needs. */
  private static void send(KafkaProducer<String, String> producer, TopicPartition to, List<String> messages) throws Exception {
    for (String message : messages) {
      producer.send(new ProducerRecord<>(to.topic(), to.partition(), message, message)).get(KafkaSettings.MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  /** All that the partition has, so that a duplicate shows. Naming the partition leaves no group behind. */
  private List<String> receive(TopicPartition partition) {
    List<String> messages = new ArrayList<>();
    try (KafkaConsumer<String, String> consumer = consumer(settings)) {
      consumer.assign(Collections.singleton(partition));
      consumer.seekToBeginning(Collections.singleton(partition));
      long last = consumer.endOffsets(Collections.singleton(partition)).get(partition);
      for (long end = System.currentTimeMillis() + KafkaSettings.MILLIS; consumer.position(partition) < last && System.currentTimeMillis() < end; ) {
        consumer.poll(Duration.ofMillis(200)).forEach(record -> messages.add(record.value()));
      }
    }
    return messages;
  }

  private KafkaProducer<String, String> producer() {
    return new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
  }

  private static KafkaConsumer<String, String> consumer(Properties settings) {
    return new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
  }
}
