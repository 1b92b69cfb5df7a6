package odd;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.*;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.output.*;

/** Code that does what the examples do not. The test compiles it against a VersionInfo with one more method. */
public class Odd {
  public static class Removed extends Mapper<Object, Text, Text, Text> {
    protected void map(Object key, Text value, Context context) {
      org.apache.hadoop.util.VersionInfo.removedInThisRelease();
    }
  }

  public static class Noisy extends Mapper<Object, Text, Text, NullWritable> {
    protected void map(Object key, Text value, Context context) {
      System.out.println("on stdout");
      org.apache.log4j.Logger.getLogger(Noisy.class).warn("in the log");
    }

    protected void cleanup(Context context) throws IOException, InterruptedException {
      context.write(new Text(((FileSplit) context.getInputSplit()).getPath().getName()), NullWritable.get());
    }
  }

  public static class Own implements Writable {
    String text = "";

    public void write(DataOutput out) throws IOException { out.writeUTF(text); }
    public void readFields(DataInput in) throws IOException { text = in.readUTF(); }
    public String toString() { return "own " + text; }
  }

  public static class Wrap extends Mapper<LongWritable, Text, LongWritable, Own> {
    protected void map(LongWritable key, Text value, Context context) throws IOException, InterruptedException {
      Own own = new Own();
      own.text = value.toString();
      context.write(key, own);
    }
  }

  /** The first argument says how to misbehave. */
  public static void main(String[] args) throws Exception {
    Job job = Job.getInstance();
    job.getConfiguration().set("mapreduce.framework.name", "yarn");
    job.setJarByClass(Odd.class);
    job.setMapperClass(args[0].equals("removed") ? Removed.class : Wrap.class);
    job.setOutputValueClass(Own.class);
    job.setOutputFormatClass(SequenceFileOutputFormat.class);
    FileInputFormat.addInputPath(job, new Path(args[1]));
    FileOutputFormat.setOutputPath(job, new Path(args[2]));
    boolean succeeded = job.waitForCompletion(true);
    System.exit(succeeded || args[0].equals("careless") ? 0 : 1);
  }
}
