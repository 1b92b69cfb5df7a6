package clustersmoke;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A file's number of replicas. Only the NameNode knows its limits, so those are learnt from what it refuses. */
final class Replication {
  /**
   * Waits until the NameNode knows of as many replicas of a one-block file as the file should have. Gives both numbers,
   * which still differ if the time ran out.
   */
  static List<Row> await(Configuration conf, Path file, int seconds) throws Exception {
    FileSystem fs = file.getFileSystem(conf);
    FileStatus status = fs.getFileStatus(file);
    long deadline = System.currentTimeMillis() + seconds * 1000L;
    while (true) {
      BlockLocation[] blocks = fs.getFileBlockLocations(file, 0, status.getLen());
      int reported = blocks.length == 0 ? 0 : blocks[0].getHosts().length;
      if (reported >= status.getReplication() || System.currentTimeMillis() > deadline) {
        return Collections.singletonList(new Row().with("wanted", status.getReplication()).with("reported", reported));
      }
      Thread.sleep(100);
    }
  }

  /** Asks for one replica more, or else one fewer. `wanted` is null if the NameNode allows neither. */
  static List<Row> change(Configuration conf, Path file) throws IOException {
    FileSystem fs = file.getFileSystem(conf);
    int before = fs.getFileStatus(file).getReplication();
    Row row = new Row().with("wanted", null);
    for (int wanted : new int[] {before + 1, before - 1}) {
      try {
        fs.setReplication(file, (short) wanted);
        row.with("wanted", wanted);
        break;
      } catch (IOException e) {
        rethrowUnlessLimit(e);
      }
    }
    return Collections.singletonList(row.with("has", fs.getFileStatus(file).getReplication()));
  }

  /** The fewest replicas with which a file can be made in `folder`. */
  static int least(FileSystem fs, Path folder) throws IOException {
    for (short count = 1; ; count++) {
      try {
        fs.create(new Path(folder, "least-replication"), count).close();
        return count;
      } catch (IOException e) {
        if (count >= fs.getDefaultReplication(folder)) {
          throw e;
        }
        rethrowUnlessLimit(e);
      }
    }
  }

  static void rethrowUnlessLimit(IOException problem) throws IOException {
    if (!String.valueOf(problem.getMessage()).matches("(?s).*(exceeds maximum|less than the required minimum).*")) {
      throw problem;
    }
  }
}
