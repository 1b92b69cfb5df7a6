package clustersmoke;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FsShell;
import org.apache.hadoop.fs.Path;

/** Prints a job's output files as text, in the order of their names. */
final class JobOutput {
  /** The arguments are the output folder, and then the jars that have the classes of its sequence files. */
  static int print(Configuration site, String[] arguments) throws Exception {
    Configuration conf = new Configuration(site);
    conf.setClassLoader(UserJars.loader(Arrays.asList(arguments).subList(1, arguments.length)));
    Path folder = new Path(arguments[0]);
    FileSystem fs = folder.getFileSystem(conf);
    if (!fs.exists(new Path(folder, "_SUCCESS"))) {
      System.err.println("Error: the job exited 0, but " + (fs.exists(folder) ? "left no _SUCCESS" : "made no output folder"));
      return 1;
    }
    List<String> command = new ArrayList<>(Arrays.asList("-text"));
    addFiles(fs, folder, command);
    return command.size() == 1 ? 0 : new FsShell(conf).run(command.toArray(new String[0]));
  }

  private static void addFiles(FileSystem fs, Path folder, List<String> globs) throws IOException {
    FileStatus[] entries = fs.listStatus(folder, path -> !path.getName().matches("[_.].*"));
    Arrays.sort(entries);
    for (FileStatus entry : entries) {
      if (entry.isDirectory()) {
        addFiles(fs, entry.getPath(), globs);
      } else if (entry.getLen() > 0) {
        globs.add(entry.getPath().toString().replaceAll("[\\[\\]{}*?\\\\]", "\\\\$0"));
      }
    }
  }
}
