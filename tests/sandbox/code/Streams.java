import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.List;
import org.apache.hadoop.streaming.StreamJob;
import org.apache.hadoop.util.ToolRunner;

/** Runs many streaming jobs in one JVM. Each argument is a file that has one job's arguments, a line each. */
public class Streams {
  public static void main(String[] files) throws Exception {
    for (String file : files) {
      List<String> arguments = Files.readAllLines(Paths.get(file));
      if (ToolRunner.run(new StreamJob(), arguments.toArray(new String[0])) != 0) {
        throw new IllegalStateException(file);
      }
    }
    System.exit(0);
  }
}
