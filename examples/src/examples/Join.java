package examples;

import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Joins customers (id,name) with deliveries (number,customer,parcel). The sort puts a customer before its deliveries. */
public class Join {
  public static class Tag extends Mapper<LongWritable, Text, Text, Text> {
    @Override
    protected void map(LongWritable offset, Text row, Context context) throws IOException, InterruptedException {
      String[] fields = row.toString().split(",");
      if (fields.length == 2) {
        context.write(new Text(fields[0] + " customer"), new Text(fields[1]));
      } else {
        context.write(new Text(fields[1] + " delivery"), new Text(fields[2]));
      }
    }
  }

  public static class SameCustomer extends WritableComparator {
    public SameCustomer() {
      super(Text.class, true);
    }

    @Override
    @SuppressWarnings("rawtypes")
    public int compare(WritableComparable a, WritableComparable b) {
      return a.toString().split(" ")[0].compareTo(b.toString().split(" ")[0]);
    }
  }

  public static class Match extends Reducer<Text, Text, Text, Text> {
    @Override
    protected void reduce(Text key, Iterable<Text> values, Context context) throws IOException, InterruptedException {
      Text name = new Text("unknown");
      for (Text value : values) {
        if (key.toString().endsWith(" customer")) {
          name.set(value);
        } else {
          context.write(name, value);
        }
      }
    }
  }

  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance();
    job.setJarByClass(Join.class);
    job.setMapperClass(Tag.class);
    job.setGroupingComparatorClass(SameCustomer.class);
    job.setReducerClass(Match.class);
    job.setNumReduceTasks(1);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    FileInputFormat.setInputPaths(job, new Path(args[0]), new Path(args[1]));
    FileOutputFormat.setOutputPath(job, new Path(args[2]));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
