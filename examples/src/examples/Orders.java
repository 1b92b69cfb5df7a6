package examples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** Prices orders, which are lines of `item,count`, from the side file prices.csv. The rest go to the named output `unpriced`. */
public class Orders extends Configured implements Tool {
  public static class Price extends Mapper<LongWritable, Text, Text, IntWritable> {
    private final Map<String, Integer> prices = new HashMap<>();
    private MultipleOutputs<Text, IntWritable> named;

    @Override
    protected void setup(Context context) throws IOException {
      named = new MultipleOutputs<>(context);
      for (String line : Files.readAllLines(Paths.get("prices.csv"))) {
        prices.put(line.split(",")[0], Integer.valueOf(line.split(",")[1]));
      }
    }

    @Override
    protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
      String item = line.toString().split(",")[0];
      int count = Integer.parseInt(line.toString().split(",")[1]);
      if (prices.containsKey(item)) {
        context.write(new Text(item), new IntWritable(count * prices.get(item)));
      } else {
        named.write("unpriced", new Text(item), new IntWritable(count));
      }
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      named.close();
    }
  }

  @Override
  public int run(String[] args) throws Exception {
    Job job = Job.getInstance(getConf(), "orders");
    job.setJarByClass(Orders.class);
    job.setMapperClass(Price.class);
    job.setNumReduceTasks(0);
    MultipleOutputs.addNamedOutput(job, "unpriced", TextOutputFormat.class, Text.class, IntWritable.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    return job.waitForCompletion(true) ? 0 : 1;
  }

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new Orders(), args));
  }
}
