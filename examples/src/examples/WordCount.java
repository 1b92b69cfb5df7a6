package examples;

import java.io.IOException;
import java.util.Locale;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** Counts words. With the property words.fold-case, Tea and tea are one word. */
public class WordCount {
  public static class Split extends Mapper<LongWritable, Text, Text, IntWritable> {
    private final Text word = new Text();
    private boolean foldsCase;

    @Override
    protected void setup(Context context) {
      foldsCase = context.getConfiguration().getBoolean("words.fold-case", false);
    }

    @Override
    protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
      for (String each : line.toString().split("\\s+")) {
        if (!each.isEmpty()) {
          word.set(foldsCase ? each.toLowerCase(Locale.ROOT) : each);
          context.write(word, new IntWritable(1));
        }
      }
    }
  }

  public static class Add extends Reducer<Text, IntWritable, Text, IntWritable> {
    @Override
    protected void reduce(Text word, Iterable<IntWritable> counts, Context context) throws IOException, InterruptedException {
      int total = 0;
      for (IntWritable count : counts) {
        total += count.get();
      }
      context.write(word, new IntWritable(total));
    }
  }

  /** A job that adds up what `mapper` counts. The arguments are the input and the output. */
  static Job counting(Class<? extends Mapper<?, ?, Text, IntWritable>> mapper, String[] args) throws IOException {
    Job job = Job.getInstance();
    job.setJarByClass(WordCount.class);
    job.setMapperClass(mapper);
    job.setCombinerClass(Add.class);
    job.setReducerClass(Add.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    return job;
  }

  public static void main(String[] args) throws Exception {
    System.exit(counting(Split.class, args).waitForCompletion(true) ? 0 : 1);
  }
}
