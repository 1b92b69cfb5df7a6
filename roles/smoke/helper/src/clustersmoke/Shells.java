package clustersmoke;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** Hadoop's file system shell and admin tools, as calls. */
final class Shells {
  private final Configuration site;
  private String homeParent = "";

  Shells(Configuration conf) {
    site = new HdfsConfiguration(conf);
    site.size();  // reads the files once, so that copies need not
  }

  int run(String tool, String folder, String wantedHomeParent, String[] arguments) throws Exception {
    // -fs and -D change the configuration.
    Configuration conf = new Configuration(site);
    if (!wantedHomeParent.equals(homeParent)) {
      FileSystem.closeAll();
      homeParent = wantedHomeParent;
    }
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
