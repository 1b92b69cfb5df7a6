package clustersmoke;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.VersionInfo;
import org.apache.hadoop.yarn.util.AuxiliaryServiceHelper;

/** What runs in the probe's container: the work of a map task, and transfers with this worker's peers. */
public final class WorkerTask {
  private static final String PACKAGE = "org.apache.hadoop.mapred.";

  /** The arguments are in base64, with tabs between them. TaskLaunch has their order. */
  public static void main(String[] args) {
    try {
      String[] fields = new String(Base64.getDecoder().decode(args[0]), StandardCharsets.UTF_8).split("\t");
      Configuration conf = new JobConf(TaskLaunch.JOB_FILE);
      UserGroupInformation.setConfiguration(conf);
      SecurityUtil.setConfiguration(conf);
      UserGroupInformation owner = UserGroupInformation.createRemoteUser(System.getenv("USER"));
      owner.addCredentials(UserGroupInformation.getCurrentUser().getCredentials());
      owner.doAs((PrivilegedExceptionAction<Object>) () -> work(conf, fields));
      System.exit(0);
    } catch (Exception | LinkageError e) {
      Answer.complain(e);
      System.exit(1);
    }
  }

  private static Object work(Configuration conf, String[] fields) throws Exception {
    Path result = new Path(fields[0]);
    int replication = Integer.parseInt(fields[2]);
    Row row = new Row()
        .with("release", loadMapReduce())
        .with("has_framework", !conf.get("mapreduce.application.framework.path", "").isEmpty())
        .with("java", System.getProperty("java.specification.version").replaceFirst("^1\\.", ""))
        .with("codecs", CodecProbe.probe(conf));
    ByteBuffer service = AuxiliaryServiceHelper.getServiceDataFromEnv("mapreduce_shuffle", System.getenv());
    Integer shufflePort = service == null || service.remaining() < 4 ? null : service.getInt();

    Transfers transfers = new Transfers(conf, result.getParent(), Integer.parseInt(fields[1]), replication);
    List<Link> data = new ArrayList<>();
    List<Link> shuffles = new ArrayList<>();
    for (int at = 3; at < fields.length; at += 4) {
      if (fields[at].equals("own")) {
        transfers.beginAt(transfers.linkTo(fields[at + 1], fields[at + 2], fields[at + 3]));
      } else if (fields[at].equals("data")) {
        data.add(transfers.linkTo(fields[at + 1], fields[at + 2], fields[at + 3]));
      } else if (shufflePort != null) {
        // A NodeManager tells its port only to those who start a container there, so this takes it for the peers' too.
        shuffles.add(new Link("shuffle", fields[at + 1], new InetSocketAddress(fields[at + 2], shufflePort)));
      }
    }
    List<Row> links = Nodes.each(shuffles, WorkerTask::reach);
    transfers.measure(data);
    data.forEach(link -> links.add(link.row()));
    store(conf, result, replication, transfers.workingPipeline(data), row.with("shuffle_port", shufflePort).with("links", links).toString());
    return null;
  }

  /** Returns the release of its jars, and that of Hadoop's common jar if it is another. */
  private static String loadMapReduce() throws Exception {
    List<String> releases = new ArrayList<>();
    for (String name : new String[] {"YarnChild", "MapTask", "ReduceTask"}) {
      File jar = new File(Class.forName(PACKAGE + name).getProtectionDomain().getCodeSource().getLocation().toURI());
      Matcher named = Pattern.compile("hadoop-[a-z-]+-(\\d.*)\\.jar").matcher(jar.getCanonicalFile().getName());
      if (named.matches()) {
        releases.add(named.group(1));
      }
    }
    return Stream.concat(releases.stream(), Stream.of(VersionInfo.getVersion())).distinct().collect(Collectors.joining(" with "));
  }

  private static Row reach(Link link) throws InterruptedException {
    while (!link.isTried()) {
      Thread.sleep(link.troubles.isEmpty() ? 0 : 1000);
      link.successes += link.connects() ? 1 : 0;
    }
    return link.row();
  }

  /** Writes the result and reads it back, both with the site's own settings. */
  private static void store(Configuration conf, Path file, int replication, InetSocketAddress[] nodes, String text) throws IOException {
    DistributedFileSystem fs = (DistributedFileSystem) file.getFileSystem(conf);
    try (OutputStream out = fs.create(file, FsPermission.getFileDefault(), true, 4096, (short) replication, fs.getDefaultBlockSize(file), null, nodes)) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    }
    if (!TaskLaunch.read(fs, file).equals(text)) {
      throw new IOException("HDFS returned other bytes than it was given");
    }
  }
}
