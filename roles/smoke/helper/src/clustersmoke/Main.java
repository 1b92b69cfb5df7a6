package clustersmoke;

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** What needs Hadoop's Java API. Each command but `serve` prints a JSON list, for a suite or the host's Python to judge. */
public final class Main {
  private static final long PATIENT_MILLIS = 10_000;

  public static void main(String[] args) throws Exception {
    if (args.length > 0 && args[0].equals("service")) {
      Services.main(args);
    }
    PrintStream out = System.out;
    System.setOut(System.err);
    if (args.length == 1 && args[0].equals("serve")) {
      Server.serve(ClientSettings.load(), out);
      System.exit(0);
    }
    System.exit(print(ClientSettings.load(), args, out));
  }

  /** Returns the exit code. */
  static int print(Configuration conf, String[] args, PrintStream out) {
    return Answer.print(() -> run(conf, args), out);
  }

  private static List<Row> run(Configuration conf, String[] args) throws Exception {
    switch (args.length == 0 ? "" : args[0]) {
      case "settings":
        return ClientSettings.read(conf);
      case "folders":
        return Scratch.folders(conf, args[1], from(2, args));
      case "starting":
        return Scratch.starting(conf, new Path(args[1]), args[2]);
      case "admit":
        return new Admission(conf, ResourceManagers.client(conf, PATIENT_MILLIS), new Scheduling(from(2, args))).ask(Integer.parseInt(args[1]));
      case "end":
        return applications(conf, Long.parseLong(args[2])).end(args[1]);
      case "knows":
        return applications(conf, PATIENT_MILLIS).knows(args[1]);
      case "attempts":
      case "jobs":
        try (FinishedJobs jobs = new FinishedJobs(conf)) {
          return args[0].equals("jobs") ? jobs.states(applications(conf, PATIENT_MILLIS).reports(args[1])) : jobs.failedAttempts(args[1]);
        }
      case "datanodes":
        return DataNodeProbe.probe(conf, Nameservice.all(lines(args[1]), lines(args[2])));
      case "striped":
        return ErasureCoding.probe(conf, Nameservice.all(lines(args[1]), lines(args[2])));
      case "unstriped":
        ErasureCoding.turnOff(conf, new Path(args[1]));
        return Collections.emptyList();
      case "containers":
        return new ContainerProbe(conf, Integer.parseInt(args[1]), new Scheduling(lines(args[2])), new Path(args[4])).probe(lines(args[3]));
      case "speeds":
        return ClientSpeed.measure(conf, new Path(args[1]), lines(args[2]), args.length > 3 ? lines(args[3]) : Collections.emptyList());
      case "replicas":
        return Replication.await(conf, new Path(args[2]), Integer.parseInt(args[1]));
      case "setrep":
        return Replication.change(conf, new Path(args[1]));
      case "codecs":
        return CodecProbe.probe(conf);
      case "metadata":
        return new Metadata(conf).read(from(1, args));
      case "protections":
        return Protections.probe(conf, new Path(args[1]));
      case "record":
        return new Canaries(conf).record(new Path(args[1]), new Path(args[2]), lines(args[3]), lines(args[4]));
      case "record-striped":
        return new Canaries(conf).recordStriped(new Path(args[1]), new Path(args[2]), lines(args[3]).size());
      case "verify":
        return new Canaries(conf).verify(lines(args[1]));
      default:
        throw new IllegalArgumentException("the helper has no such command");
    }
  }

  private static TaggedApplications applications(Configuration conf, long waitMillis) {
    return new TaggedApplications(conf, ResourceManagers.client(conf, waitMillis));
  }

  private static List<String> from(int first, String[] args) {
    return Arrays.asList(args).subList(first, args.length);
  }

  private static List<String> lines(String file) throws Exception {
    return Files.readAllLines(Paths.get(file), StandardCharsets.UTF_8);
  }
}
