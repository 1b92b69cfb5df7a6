package clustersmoke;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.StringJoiner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * Runs many commands in one JVM, one at a time, swapping the global streams as Hadoop's own CLI tests do.
 *
 * <p>A message is one line of base64 words. A request has the tool, the working directory, the HDFS home's parent or
 * nothing, "merged" or nothing, and the arguments. A reply has the exit code, stdout and stderr, or else one word
 * that says why nothing was run.
 */
final class Server {
  private static final int LIMIT = 16 * 1024 * 1024 + 1;

  static void serve(Configuration conf, PrintStream replies) throws Exception {
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
    PrintStream log = System.err;
    conf.size();  // reads the files once, so that copies need not
    HadoopTools tools = new HadoopTools(conf);
    boolean readsFromObserver = conf.getValByRegex("^dfs.client.failover.proxy.provider").values().toString().contains("Observer");
    // log4j keeps the stream that it first sees, and so stays out of the commands' output.
    org.apache.log4j.Logger.getRootLogger();
    reply(replies, bytes(UserGroupInformation.getCurrentUser().getShortUserName()));
    for (String line; (line = requests.readLine()) != null; ) {
      String[] words = Arrays.stream(line.split(" ", -1))
          .map(word -> new String(Base64.getDecoder().decode(word), StandardCharsets.UTF_8))
          .toArray(String[]::new);
      Capture out = new Capture();
      Capture err = words[3].isEmpty() ? new Capture() : out;
      System.setIn(new ByteArrayInputStream(new byte[0]));
      System.setOut(new PrintStream(out, true, "UTF-8"));
      System.setErr(new PrintStream(err, true, "UTF-8"));
      try {
        String[] arguments = Arrays.copyOfRange(words, 4, words.length);
        int rc = 0;
        if (readsFromObserver) {
          FileSystem.closeAll();  // only a new client waits for the observer to see what other processes wrote
        }
        if (words[0].equals("Driver")) {
          System.setOut(System.err);
          out.write(bytes(new Driver(conf, arguments).run(words[1]).toString()));
        } else if (words[0].equals("Main")) {
          PrintStream answer = System.out;
          System.setOut(System.err);
          rc = Main.print(new Configuration(conf), arguments, answer);
        } else if (words[0].equals("JobOutput")) {
          rc = JobOutput.print(conf, arguments);
        } else {
          rc = tools.run(words[0], words[1], words[2], arguments);
        }
        reply(replies, bytes(String.valueOf(rc & 255)), out.toByteArray(), err == out ? new byte[0] : err.toByteArray());
      } catch (BadInput e) {
        reply(replies, bytes(e.getMessage()));
      } catch (Exception | LinkageError e) {
        reply(replies, bytes(Row.describe(e)));
      } finally {
        System.setOut(log);
        System.setErr(log);
      }
    }
  }

  private static void reply(PrintStream replies, byte[]... words) {
    StringJoiner line = new StringJoiner(" ", "\nREPLY ", "\n");
    Arrays.stream(words).forEach(word -> line.add(Base64.getEncoder().encodeToString(word)));
    replies.print(line);
    replies.flush();
  }

  private static byte[] bytes(String text) {
    return text.getBytes(StandardCharsets.UTF_8);
  }

  /** Keeps one byte more than the output limit, which is how the reader sees that it was passed. */
  private static final class Capture extends ByteArrayOutputStream {
    @Override
    public synchronized void write(int value) {
      write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] data, int start, int length) {
      super.write(data, start, Math.min(length, LIMIT - count));
    }
  }
}
