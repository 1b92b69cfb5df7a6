package clustersmoke;

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;

/** What needs Hadoop's Java API. Each command but `serve` observes, and prints a JSON list for a suite to judge. */
public final class Main {
  public static void main(String[] args) {
    PrintStream out = System.out;
    System.setOut(System.err);
    try {
      if (args.length == 1 && args[0].equals("serve")) {
        Server.serve(new JobConf(), out);
      } else {
        out.println(run(new JobConf(), args));
      }
      System.exit(0);
    } catch (Exception | LinkageError e) {
      e.printStackTrace();
      System.err.println("Error: " + Row.describe(e));
      System.exit(1);
    }
  }

  private static List<Row> run(Configuration conf, String[] args) throws Exception {
    switch (args.length == 0 ? "" : args[0]) {
      case "datanodes":
        return new DataNodeProbe(conf, new Path(args[1])).probe(lines(args[2]));
      case "containers":
        return new ContainerProbe(conf, Integer.parseInt(args[1]), new Scheduling(lines(args[2]))).probe(lines(args[3]), new Path(args[4]));
      case "replicas":
        return ReportedReplicas.await(conf, new Path(args[2]), Integer.parseInt(args[1]));
      case "codecs":
        return CodecProbe.probe(conf);
      case "record":
        return new Canaries(conf).record(new Path(args[1]), new Path(lines(args[2]).get(0)), lines(args[3]), lines(args[4]));
      case "verify":
        return new Canaries(conf).verify(lines(args[1]));
      default:
        throw new IllegalArgumentException("the commands are datanodes, containers, replicas, codecs, record and verify");
    }
  }

  private static List<String> lines(String file) throws Exception {
    return Files.readAllLines(Paths.get(file), StandardCharsets.UTF_8);
  }
}
