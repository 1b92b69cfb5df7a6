package clustersmoke;

import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FsShell;
import org.apache.hadoop.fs.Path;

/** Prints a job's output files as text, in the order of their names. */
final class JobOutput {
  /**
   * The arguments are the output folder, a marker, and then the jars that have the classes of its sequence files. Before
   * the files of one output, its name is printed between two markers.
   */
  static int print(Configuration site, String[] arguments) throws Exception {
    Configuration conf = new Configuration(site);
    conf.setClassLoader(UserJars.loader(Arrays.asList(arguments).subList(2, arguments.length)));
    Path folder = new Path(arguments[0]);
    FileSystem fs = folder.getFileSystem(conf);
    if (!fs.exists(new Path(folder, "_SUCCESS"))) {
      System.err.println("Error: the job exited 0, but " + (fs.exists(folder) ? "left no _SUCCESS" : "made no output folder"));
      return 1;
    }
    return printFiles(new FsShell(conf), fs, folder, "", arguments[1]);
  }

  private static int printFiles(FsShell shell, FileSystem fs, Path folder, String prefix, String marker) throws Exception {
    FileStatus[] entries = fs.listStatus(folder, path -> !path.getName().matches("[_.].*"));
    Arrays.sort(entries);
    int rc = 0;
    for (FileStatus entry : entries) {
      String name = prefix + entry.getPath().getName();
      if (entry.isDirectory()) {
        rc |= printFiles(shell, fs, entry.getPath(), name + "/", marker);
        continue;
      }
      System.out.print(marker + name.replaceFirst("(-[mr])?-\\d{5,}(\\.\\w+)*$", "") + marker);
      if (entry.getLen() > 0) {
        rc |= shell.run(new String[] {"-text", entry.getPath().toString().replaceAll("[\\[\\]{}*?\\\\]", "\\\\$0")});
      }
    }
    return rc;
  }
}
