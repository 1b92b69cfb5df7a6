package clustersmoke;

import java.io.IOException;
import java.util.Collections;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.LocalResource;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/**
 * With Kerberos, the ResourceManager gives an ApplicationMaster's token only to a container. This one passes it to the client
 * through the run's private HDFS folder, and stays until the client has removed it.
 */
public final class AmTokenRelay {
  private final Configuration conf;
  private final FileSystem fs;
  private final Path file;

  AmTokenRelay(Configuration conf, Path scratch) throws IOException {
    this.conf = conf;
    fs = scratch.getFileSystem(conf);
    file = fs.makeQualified(new Path(scratch, "token"));
  }

  public static void main(String[] args) throws Exception {
    AmTokenRelay relay = new AmTokenRelay(new Configuration(), new Path(System.getenv("SCRATCH")));
    Path draft = relay.file.suffix(".new");
    try (FSDataOutputStream out = relay.fs.create(draft)) {
      for (Token<?> token : UserGroupInformation.getCurrentUser().getTokens()) {
        if (token.getKind().toString().equals("YARN_AM_RM_TOKEN")) {
          out.writeUTF(token.encodeToUrlString());
        }
      }
    }
    relay.fs.rename(draft, relay.file);
    while (relay.fs.exists(relay.file)) {
      Thread.sleep(500);
    }
  }

  void describe(ContainerLaunchContext launch, LocalResource jar) {
    launch.setLocalResources(Collections.singletonMap(TaskLaunch.JAR, jar));
    String[] hadoop = conf.getTrimmedStrings(YarnConfiguration.YARN_APPLICATION_CLASSPATH, YarnConfiguration.DEFAULT_YARN_APPLICATION_CLASSPATH);
    launch.getEnvironment().put("CLASSPATH", TaskLaunch.JAR + ":" + String.join(":", hadoop));
    launch.getEnvironment().put("SCRATCH", file.getParent().toString());
    launch.setCommands(Collections.singletonList("$JAVA_HOME/bin/java -Xmx128m -XX:-UsePerfData clustersmoke.AmTokenRelay 2><LOG_DIR>/stderr"));
  }

  /** The token, or null until it has arrived. */
  Token<?> token() throws IOException {
    if (!fs.exists(file)) {
      return null;
    }
    try (FSDataInputStream in = fs.open(file)) {
      Token<?> token = new Token<>();
      token.decodeFromUrlString(in.readUTF());
      return token;
    }
  }

  void dismiss() throws IOException {
    fs.delete(file, false);
  }
}
