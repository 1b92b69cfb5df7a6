package examples;

import java.io.IOException;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;

/** Counts call records of type 1 by status. A record is id;type;phone;phone;status. */
public class Calls {
  public enum Records { MALFORMED, OTHER_TYPE }

  public static class ByStatus extends Mapper<LongWritable, Text, Text, IntWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
      String[] fields = line.toString().split(";");
      if (fields.length != 5) {
        context.getCounter(Records.MALFORMED).increment(1);
        context.setStatus("malformed record at byte " + offset);
      } else if (Integer.parseInt(fields[1]) != 1) {
        context.getCounter(Records.OTHER_TYPE).increment(1);
      } else {
        context.write(new Text(fields[4]), new IntWritable(1));
      }
    }
  }

  public static void main(String[] args) throws Exception {
    System.exit(WordCount.counting(ByStatus.class, args).waitForCompletion(true) ? 0 : 1);
  }
}
