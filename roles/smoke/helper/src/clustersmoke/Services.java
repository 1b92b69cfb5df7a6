package clustersmoke;

import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;

/**
 * The other services' commands. Each runs on its service's classpath, which may have nothing of Hadoop.
 *
 * <p>The arguments that count follow `--`, since a launcher may put its own before them: the service, the command, and
 * that command's.
 */
public final class Services {
  public static void main(String[] args) {
    PrintStream out = System.out;
    System.setOut(System.err);
    List<String> words = Arrays.asList(args).subList(Arrays.asList(args).indexOf("--") + 1, args.length);
    out.println();  // a launcher may have printed part of a line
    // A client's threads would keep the JVM alive.
    System.exit(Answer.print(() -> run(words.get(0), words.get(1), words.subList(2, words.size())), out));
  }

  private static List<Row> run(String service, String command, List<String> arguments) throws Exception {
    switch (service) {
      case "zookeeper":
        return new ZooKeeperProbe().run(command, arguments);
      case "kms":
        return new KmsProbe().run(command, arguments);
      case "metastore":
        return MetastoreProbe.survey(arguments.contains("objects"));
      case "hbase":
        require("org.apache.hadoop.hbase.ClusterMetrics", "HBase 2.0");
        return new HBaseProbe().run(command, arguments);
      case "kafka":
        require("org.apache.kafka.clients.admin.ListConsumerGroupOffsetsResult", "Kafka 2.0");
        return new KafkaProbe().run(command, arguments);
      default:
        throw new BadInput("the helper knows no service " + service);
    }
  }

  private static void require(String className, String release) throws BadInput {
    try {
      Class.forName(className);
    } catch (ClassNotFoundException e) {
      throw new BadInput("its client is older than " + release);
    }
  }
}
