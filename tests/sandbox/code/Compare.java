import java.io.BufferedReader;
import java.io.InputStreamReader;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator;

/** Prints the sign of Hadoop's comparison for each line of options|separator|key|key. */
public class Compare {
  public static void main(String[] arguments) throws Exception {
    BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
    Configuration conf = new Configuration(false);
    for (String line; (line = lines.readLine()) != null; ) {
      String[] fields = line.split("\\|", -1);
      conf.set("mapreduce.partition.keycomparator.options", fields[0]);
      conf.set("mapreduce.map.output.key.field.separator", fields[1]);
      KeyFieldBasedComparator<Text, Text> comparator = new KeyFieldBasedComparator<>();
      comparator.setConf(conf);
      DataOutputBuffer a = new DataOutputBuffer(99), b = new DataOutputBuffer(99);
      new Text(fields[2]).write(a);
      new Text(fields[3]).write(b);
      int result = comparator.compare(a.getData(), 0, a.getLength(), b.getData(), 0, b.getLength());
      System.out.println(Integer.signum(result));
    }
  }
}
