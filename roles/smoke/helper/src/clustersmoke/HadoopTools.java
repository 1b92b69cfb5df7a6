package clustersmoke;

import java.io.File;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.util.GenericOptionsParser;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** Hadoop's file system shell and admin tools, as calls. */
final class HadoopTools {
  private final Configuration site;
  private String homeParent = "";

  HadoopTools(Configuration conf) {
    site = new HdfsConfiguration(conf);
    site.size();  // reads the files once, so that copies need not
  }

  int run(String tool, String folder, String wantedHomeParent, String[] arguments) throws Exception {
    Configuration conf = new Configuration(site);
    GenericOptionsParser options;
    try {
      options = new GenericOptionsParser(conf, arguments);
    } catch (IOException | RuntimeException e) {
      e.printStackTrace();
      return -1;
    }
    addFiles(conf, folder, options);
    // Hadoop caches each file system with the configuration that it was first opened with.
    String[] remaining = options.getCommandLine() == null ? arguments : options.getRemainingArgs();
    boolean hasOptions = remaining.length < arguments.length;
    if (hasOptions || !wantedHomeParent.equals(homeParent)) {
      FileSystem.closeAll();
      homeParent = wantedHomeParent;
    }
    try {
      return call(tool, folder, conf, remaining);
    } finally {
      if (hasOptions) {
        FileSystem.closeAll();
      }
    }
  }

  /** Hadoop looks for the files of -conf in this JVM's own folder, and says nothing of one that is not there. */
  private static void addFiles(Configuration conf, String folder, GenericOptionsParser options) throws BadInput {
    String[] names = options.getCommandLine() == null ? null : options.getCommandLine().getOptionValues("conf");
    for (String name : names == null ? new String[0] : names) {
      File file = new File(new Path(new Path(folder), name).toUri().getPath());
      if (!file.isFile()) {
        throw new BadInput("-conf names " + name + ", and there is no such file");
      }
      conf.addResource(new Path(file.getPath()));
    }
  }

  private int call(String tool, String folder, Configuration conf, String[] arguments) throws Exception {
    if (!homeParent.isEmpty()) {
      conf.set("dfs.user.home.dir.prefix", homeParent);
      FileSystem fs = FileSystem.get(conf);
      if (!(fs instanceof DistributedFileSystem) || !fs.getWorkingDirectory().toUri().getPath().startsWith(homeParent + "/")) {
        throw new IOException("relative paths cannot be confined on " + fs.getUri());
      }
    }
    FileSystem.getLocal(conf).setWorkingDirectory(new Path(folder));
    Tool instance = create(tool, conf);
    try {
      return ToolRunner.run(conf, instance, arguments);
    } catch (Exception e) {
      e.printStackTrace();
      return -1;
    }
  }

  private static Tool create(String tool, Configuration conf) throws Exception {
    String name = tool.equals("FsShell") ? "org.apache.hadoop.fs.FsShell" : "org.apache.hadoop.hdfs.tools." + tool;
    return (Tool) Class.forName(name).getConstructor(Configuration.class).newInstance(conf);
  }
}
