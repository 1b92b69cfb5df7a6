package clustersmoke;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DFSClient;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.DatanodeInfo;
import org.apache.hadoop.hdfs.protocol.LocatedBlock;
import org.apache.hadoop.hdfs.protocol.LocatedBlocks;
import org.apache.hadoop.io.IOUtils;

/** Writes a one-block file to a chosen DataNode, and reads one from a chosen DataNode. */
final class Replicas {
  private static final int BYTES = 64 * 1024;

  final DistributedFileSystem fs;
  private final ThreadLocal<DatanodeInfo> only = new ThreadLocal<>();
  private final DFSClient reader;

  Replicas(Configuration site, Path somewhere) throws IOException {
    Configuration conf = new Configuration(site);
    // Otherwise the client quietly moves on to another node when a write fails.
    conf.setInt("dfs.client.block.write.retries", 0);
    conf.setBoolean("dfs.client.read.shortcircuit", false);
    conf.setInt("dfs.client.max.block.acquire.failures", 1);
    conf.setInt("dfs.client.retry.window.base", 100);
    conf.setInt("dfs.client.socket-timeout", 20_000);
    FileSystem named = somewhere.getFileSystem(site);  // Hadoop caches it for the whole JVM
    FileSystem resolved = FileSystem.newInstance(named.resolvePath(somewhere).toUri(), conf);
    if (!(resolved instanceof DistributedFileSystem)) {
      throw new IOException(somewhere + " is not in HDFS");
    }
    fs = (DistributedFileSystem) resolved;
    reader = new DFSClient(fs.getUri(), conf) {
      @Override
      public LocatedBlocks getLocatedBlocks(String file, long start, long length) throws IOException {
        // An observer NameNode is sure to know a new file only for the client that wrote it.
        LocatedBlocks blocks = fs.getClient().getLocatedBlocks(file, start, length);
        for (LocatedBlock block : blocks.getLocatedBlocks()) {
          Arrays.fill(locations(block), only.get());
        }
        return blocks;
      }
    };
  }

  /** Returns the hash of the random bytes that it wrote. The NameNode may ignore the wish for a node. */
  String write(Path file, int replication, InetSocketAddress wanted) throws Exception {
    byte[] bytes = new byte[BYTES];
    ThreadLocalRandom.current().nextBytes(bytes);
    try (OutputStream out = create(file, (short) replication, wanted)) {
      out.write(bytes);
    }
    return hex(MessageDigest.getInstance("SHA-256").digest(bytes));
  }

  FSDataOutputStream create(Path file, short replication, InetSocketAddress... wanted) throws IOException {
    return fs.create(file, FsPermission.getFileDefault(), false, BYTES, replication, fs.getDefaultBlockSize(file), null, wanted);
  }

  /** Of a file that is still open, they are its pipeline. */
  DatanodeInfo[] holders(Path file) throws IOException {
    return locations(block(file));
  }

  long generationStamp(Path file) throws IOException {
    return block(file).getBlock().getGenerationStamp();
  }

  private LocatedBlock block(Path file) throws IOException {
    return fs.getClient().getLocatedBlocks(file.toUri().getPath(), 0).getLastLocatedBlock();
  }

  /** By reflection, because the method's return type differs between releases. */
  private static DatanodeInfo[] locations(LocatedBlock block) throws IOException {
    try {
      return (DatanodeInfo[]) LocatedBlock.class.getMethod("getLocations").invoke(block);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("LocatedBlock.getLocations", e);
    }
  }

  String hashOn(DatanodeInfo node, Path file) throws Exception {
    return hash(openOn(node, file));
  }

  InputStream openOn(DatanodeInfo node, Path file) throws IOException {
    only.set(node);
    return reader.createWrappedInputStream(reader.open(file.toUri().getPath()));
  }

  static String hash(InputStream content) throws Exception {
    MessageDigest digest = MessageDigest.getInstance("SHA-256");
    IOUtils.copyBytes(new DigestInputStream(content, digest), new IOUtils.NullOutputStream(), BYTES, true);
    return hex(digest.digest());
  }

  private static String hex(byte[] bytes) {
    return String.format("%064x", new java.math.BigInteger(1, bytes));
  }
}
