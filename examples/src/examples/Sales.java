package examples;

import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;

/** Adds up the products sold in each country, in the older `mapred` API. A row is date,product,quantity,country. */
public class Sales {
  public static class ByCountry extends MapReduceBase implements Mapper<LongWritable, Text, Text, IntWritable> {
    @Override
    public void map(LongWritable offset, Text row, OutputCollector<Text, IntWritable> output, Reporter reporter) throws IOException {
      String[] fields = row.toString().split(",");
      if (fields[0].equals("date")) {
        reporter.incrCounter("Sales", "headers", 1);
      } else {
        output.collect(new Text(fields[3]), new IntWritable(Integer.parseInt(fields[2])));
      }
    }
  }

  public static class Total extends MapReduceBase implements Reducer<Text, IntWritable, Text, IntWritable> {
    @Override
    public void reduce(Text country, Iterator<IntWritable> quantities, OutputCollector<Text, IntWritable> output, Reporter reporter)
        throws IOException {
      int total = 0;
      while (quantities.hasNext()) {
        total += quantities.next().get();
      }
      output.collect(country, new IntWritable(total));
    }
  }

  public static void main(String[] args) throws IOException {
    JobConf job = new JobConf(Sales.class);
    job.setMapperClass(ByCountry.class);
    job.setReducerClass(Total.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    FileInputFormat.addInputPath(job, new Path(args[0]));
    FileOutputFormat.setOutputPath(job, new Path(args[1]));
    JobClient.runJob(job);
  }
}
