package clustersmoke;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.filecache.ClientDistributedCacheManager;
import org.apache.hadoop.mapreduce.v2.util.MRApps;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.LocalResource;
import org.apache.hadoop.yarn.api.records.LocalResourceType;
import org.apache.hadoop.yarn.api.records.LocalResourceVisibility;
import org.apache.hadoop.yarn.api.records.URL;

/** Gives WorkerTask what the site's map tasks get: their memory, files, classpath, environment and JVM options. */
final class TaskLaunch {
  static final String JOB_FILE = "job.xml";
  static final String JAR = "helper.jar";

  final int memoryMb;
  final Map<String, LocalResource> files = new HashMap<>();
  private final JobConf conf;
  private final FileSystem fs;
  private final Path folder;
  private final int leastReplication;
  private final int replication;
  private final Map<String, String> environment = new HashMap<>();

  TaskLaunch(Configuration site, Path scratch) throws Exception {
    conf = new JobConf(site);
    conf.setBoolean(MRJobConfig.MAPREDUCE_JOB_CLASSLOADER, false);  // with it, only a job's own loader finds its jar
    memoryMb = Submission.taskMb(conf, "map");
    folder = scratch.getFileSystem(conf).resolvePath(scratch);
    fs = folder.getFileSystem(conf);
    ErasureCoding.turnOff(conf, folder);
    leastReplication = Replication.least(fs, folder);
    // Two make a pipeline that has one link.
    replication = Math.max(leastReplication, Math.min(2, fs.getDefaultReplication(folder)));

    addSiteFiles();
    ByteArrayOutputStream settings = new ByteArrayOutputStream();
    conf.writeXml(settings);
    upload(JOB_FILE, settings.toByteArray());
    upload(JAR, Files.readAllBytes(Paths.get(System.getenv("SMOKE_HELPER_JAR"))));

    MRApps.setClasspath(environment, conf);
    MRApps.addToEnvironment(environment, "LD_LIBRARY_PATH", "$PWD", conf);
    addVariables();
  }

  /** The container prints `token` and its node's id. `peers` has four fields for each, with tabs between them. */
  void describe(ContainerLaunchContext launch, String token, String nodeId, String peers) {
    List<String> words = new ArrayList<>();
    words.add("echo " + token + " $NM_HOST:$NM_PORT ><LOG_DIR>/stdout && exec $JAVA_HOME/bin/java");
    // The site's own options come later, and so count.
    words.add("-Xmx" + (int) (memoryMb * conf.getFloat("mapreduce.job.heap.memory-mb.ratio", 0.8f)) + "m -XX:-UsePerfData");
    words.add(conf.get(MRJobConfig.MAPRED_MAP_ADMIN_JAVA_OPTS, MRJobConfig.DEFAULT_MAPRED_ADMIN_JAVA_OPTS));
    words.add(conf.get(JobConf.MAPRED_MAP_TASK_JAVA_OPTS, conf.get(JobConf.MAPRED_TASK_JAVA_OPTS, "")).replace("@taskid@", token));
    words.add("-Djava.io.tmpdir=$PWD/tmp");
    MRApps.addLog4jSystemProperties(null, words, conf);
    String arguments = resultOf(nodeId) + "\t" + leastReplication + "\t" + replication + "\t" + peers;
    words.add("clustersmoke.WorkerTask " + Base64.getEncoder().encodeToString(arguments.getBytes(StandardCharsets.UTF_8)));
    words.add(">><LOG_DIR>/stdout 2><LOG_DIR>/stderr");
    launch.setCommands(Collections.singletonList(String.join(" ", words)));
    launch.setEnvironment(new HashMap<>(environment));
    launch.setLocalResources(new HashMap<>(files));
  }

  /** Adds `task`, which is what the task wrote, to the row of each node on which it succeeded. */
  void collect(Map<String, Row> rows) throws Exception {
    // Only a new client waits for an observer NameNode to see what the tasks wrote.
    try (FileSystem fresh = FileSystem.newInstance(folder.toUri(), conf)) {
      Nodes.each(new ArrayList<>(rows.keySet()), id -> {
        Row row = rows.get(id);
        try {
          return "proved".equals(row.get("result")) ? row.with("task", read(fresh, resultOf(id))) : row;
        } catch (IOException e) {
          return row.result("broken", "the client cannot read what a task wrote here: " + Row.describe(e));
        }
      });
    }
  }

  static String read(FileSystem fs, Path file) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    IOUtils.copyBytes(fs.open(file), text, 4096, true);
    return text.toString("UTF-8");
  }

  private Path resultOf(String nodeId) {
    return new Path(folder, "result-" + nodeId.replace(':', '_'));
  }

  /** The framework's archive, and whatever else the site gives every job. */
  @SuppressWarnings("deprecation")
  private void addSiteFiles() throws Exception {
    String framework = conf.get(MRJobConfig.MAPREDUCE_APPLICATION_FRAMEWORK_PATH, "");
    if (!framework.isEmpty()) {
      URI given = new URI(framework);
      Path path = new Path(given.getScheme(), given.getAuthority(), given.getPath());
      URI real = path.getFileSystem(conf).resolvePath(path).toUri();
      URI named = new URI(real.getScheme(), real.getAuthority(), real.getPath(), null, given.getFragment());
      org.apache.hadoop.mapreduce.filecache.DistributedCache.addCacheArchive(named, conf);
    }
    ClientDistributedCacheManager.determineTimestampsAndCacheVisibilities(conf);
    MRApps.setupDistributedCache(conf, files);
  }

  /** A NodeManager removes its copy when the application ends. */
  private void upload(String name, byte[] content) throws IOException {
    Path file = new Path(folder, name);
    try (OutputStream out = fs.create(file)) {
      out.write(content);
    }
    try {
      fs.setReplication(file, (short) Math.max(replication, conf.getInt("mapreduce.client.submit.file.replication", 10)));
    } catch (IOException e) {
      Replication.rethrowUnlessLimit(e);
    }
    FileStatus status = fs.getFileStatus(file);
    files.put(name, LocalResource.newInstance(
        URL.fromPath(file), LocalResourceType.FILE, LocalResourceVisibility.APPLICATION, status.getLen(), status.getModificationTime()));
  }

  /**
   * A task's $NAME is filled in by its ApplicationMaster, on a worker. So it is never the client's: it is one that the site
   * gives ApplicationMasters, or else the NodeManager's.
   */
  private void addVariables() {
    Map<String, String> ofMaster = variables(MRJobConfig.MR_AM_ENV, "", UnaryOperator.identity());
    UnaryOperator<String> filled = text -> {
      String braced = text.replaceAll("\\$([A-Za-z_]\\w*)", "\\$\\{$1}");
      for (Map.Entry<String, String> each : ofMaster.entrySet()) {
        braced = braced.replace("${" + each.getKey() + "}", each.getValue());
      }
      return braced;
    };
    BiConsumer<String, String> add = (name, value) -> {
      if (!value.equals("${" + name + "}")) {
        MRApps.addToEnvironment(environment, name, value, conf);
      }
    };
    variables(MRJobConfig.MAPRED_ADMIN_USER_ENV, MRJobConfig.DEFAULT_MAPRED_ADMIN_USER_ENV, filled).forEach(add);
    variables(JobConf.MAPRED_MAP_TASK_ENV, conf.get(JobConf.MAPRED_TASK_ENV, ""), filled).forEach(add);
  }

  /** Since Hadoop 3.2, each variable may also be a property of its own, which then counts. */
  private Map<String, String> variables(String property, String byDefault, UnaryOperator<String> filled) {
    Map<String, String> found = new HashMap<>();
    MRApps.setEnvFromInputString(found, filled.apply(conf.get(property, byDefault)), conf);
    conf.getPropsWithPrefix(property + ".").forEach((name, value) -> found.put(name, filled.apply(value)));
    return found;
  }
}
