package clustersmoke;

import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Waits until the NameNode knows of as many replicas of a one-block file as the file should have. */
final class ReportedReplicas {
  /** Gives both numbers, which still differ if the time ran out. */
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
}
