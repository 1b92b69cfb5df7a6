package shop;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.TimeZone;
import org.apache.hadoop.filecache.DistributedCache;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.MultipleOutputs;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/** Code of the kinds that MRUnit's users test. A line of input is `SHOP DAY AMOUNT`. */
@SuppressWarnings("deprecation")
public class Shop {
  public enum Lines { READ, REFUNDS }

  /** It has neither toString nor equals. */
  public static class Day implements WritableComparable<Day> {
    String shop;
    int day;

    public Day() {}
    public Day(String shop, int day) {
      if (day < 0) throw new IllegalArgumentException("no such day");
      this.shop = shop;
      this.day = day;
    }
    public void write(DataOutput out) throws IOException { out.writeUTF(shop); out.writeInt(day); }
    public void readFields(DataInput in) throws IOException { shop = in.readUTF(); day = in.readInt(); }
    public int compareTo(Day other) { return shop.equals(other.shop) ? day - other.day : shop.compareTo(other.shop); }
  }

  public static class Lossy implements Writable {
    int kept;
    transient int lost;

    public Lossy() {}
    public Lossy(int kept, int lost) { this.kept = kept; this.lost = lost; }
    public void write(DataOutput out) throws IOException { out.writeInt(kept); }
    public void readFields(DataInput in) throws IOException { kept = in.readInt(); }
  }

  public static class Careless extends Mapper<LongWritable, Text, Text, Writable> {
    @Override protected void map(LongWritable at, Text line, Context context) throws IOException, InterruptedException {
      MapWritable stripe = new MapWritable();
      stripe.put(line, new DoubleWritable(0.0001));
      switch (line.toString()) {
        case "lossy": context.write(line, new Lossy(1, 2)); break;
        case "stripe": context.write(line, stripe); break;
        case "strings": context.write(line, new ArrayWritable(new String[] {"a", "b"})); break;
        case "open": new MultipleOutputs<>(context).write("side", line, line); break;
        default: checkMalformed(null);
      }
    }
    void checkMalformed(String text) { text.length(); }
  }

  public static class SameShop extends WritableComparator {
    public SameShop() { super(Day.class, true); }
    @Override public int compare(WritableComparable a, WritableComparable b) { return ((Day) a).shop.compareTo(((Day) b).shop); }
  }

  public static class LatestFirst extends WritableComparator {
    public LatestFirst() { super(Day.class, true); }
    @Override public int compare(WritableComparable a, WritableComparable b) { return ((Day) b).compareTo((Day) a); }
  }

  public static class Amounts extends ArrayWritable {
    public Amounts() { super(IntWritable.class); }
  }

  public static class ByDay extends Mapper<LongWritable, Text, Day, IntWritable> {
    @Override protected void map(LongWritable at, Text line, Context context) throws IOException, InterruptedException {
      String[] words = line.toString().split(" ");
      context.getCounter(Lines.READ).increment(1);
      if (words[2].startsWith("-")) context.getCounter(Lines.REFUNDS).increment(1);
      context.write(new Day(words[0], Integer.parseInt(words[1])), new IntWritable(Integer.parseInt(words[2])));
    }
  }

  /** Its lines are `AMOUNT,SHOP`, of the day that the file is named after. */
  public static class OfOneDay extends Mapper<LongWritable, Text, Day, IntWritable> {
    @Override protected void map(LongWritable at, Text line, Context context) throws IOException, InterruptedException {
      String[] words = line.toString().split(",");
      int day = Integer.parseInt(((FileSplit) context.getInputSplit()).getPath().getName());
      context.write(new Day(words[1], day), new IntWritable(Integer.parseInt(words[0])));
    }
  }

  public static class Add extends Reducer<Day, IntWritable, Day, IntWritable> {
    @Override protected void reduce(Day key, Iterable<IntWritable> amounts, Context context) throws IOException, InterruptedException {
      int sum = 0;
      for (IntWritable each : amounts) sum += each.get();
      context.write(key, new IntWritable(sum));
    }
  }

  public static class Listed extends Reducer<Day, IntWritable, Text, Text> {
    @Override protected void reduce(Day key, Iterable<IntWritable> amounts, Context context) throws IOException, InterruptedException {
      List<Integer> all = new ArrayList<>();
      amounts.forEach(each -> all.add(each.get()));
      context.getCounter("Shops", key.shop).increment(all.size());
      context.write(new Text(key.shop), new Text(all.toString()));
    }
  }

  public static class Sorts extends Reducer<Day, IntWritable, Text, IntWritable> {
    private MultipleOutputs<Text, IntWritable> side;

    @Override protected void setup(Context context) { side = new MultipleOutputs<>(context); }
    @Override protected void cleanup(Context context) throws IOException, InterruptedException { side.close(); }
    @Override protected void reduce(Day key, Iterable<IntWritable> amounts, Context context) throws IOException, InterruptedException {
      for (IntWritable each : amounts) {
        if (each.get() < 0) side.write("refunds", new Text(key.shop), each);
        else if (each.get() > 50) side.write(new Text(key.shop), each, "large/" + key.shop);
        else context.write(new Text(key.shop), each);
      }
    }
  }

  /** Drops the shops that the cache's first file lists, and those in its first archive's `closed`. */
  public static class Open extends Mapper<LongWritable, Text, Text, NullWritable> {
    private final List<String> closed = new ArrayList<>();

    @Override protected void setup(Context context) throws IOException {
      closed.addAll(Files.readAllLines(Paths.get(context.getLocalCacheFiles()[0].toUri().getPath())));
      closed.addAll(Files.readAllLines(Paths.get(context.getLocalCacheArchives()[0].toUri().getPath(), "closed")));
    }
    @Override protected void map(LongWritable at, Text line, Context context) throws IOException, InterruptedException {
      if (!closed.contains(line.toString().split(" ")[0])) context.write(line, NullWritable.get());
    }
  }

  /** Gives the first line of each file that its input names, and then what the cache lists. */
  public static class Reads extends Mapper<LongWritable, Text, Text, Text> {
    @Override protected void map(LongWritable at, Text name, Context context) throws IOException, InterruptedException {
      context.write(name, new Text(Files.readAllLines(Paths.get(name.toString())).get(0)));
      Files.write(Paths.get("written"), "by the mapper".getBytes());
    }
    @Override protected void cleanup(Context context) throws IOException, InterruptedException {
      for (URI each : context.getCacheFiles() == null ? new URI[0] : context.getCacheFiles()) {
        context.write(new Text("cached"), new Text(new Path(each.getPath()).getName()));
      }
    }
  }

  public static class Echoes extends Mapper<MapWritable, Amounts, MapWritable, Amounts> {}

  public static class Counts extends Mapper<LongWritable, Text, Text, IntWritable> {
    static int calls;

    @Override protected void map(LongWritable at, Text line, Context context) throws IOException, InterruptedException {
      context.write(new Text(System.getProperty("shop", "unset") + " " + TimeZone.getDefault().getID().equals("Asia/Kathmandu")), new IntWritable(++calls));
      System.setProperty("shop", "set");
      TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kathmandu"));
    }
  }

  public static class OldByShop extends MapReduceBase implements org.apache.hadoop.mapred.Mapper<LongWritable, Text, Text, IntWritable> {
    private final Text shop = new Text();
    private final List<String> closed = new ArrayList<>();

    @Override public void configure(JobConf conf) {
      try {
        Path[] files = DistributedCache.getLocalCacheFiles(conf);
        if (files != null) closed.addAll(Files.readAllLines(Paths.get(files[0].toUri().getPath())));
      } catch (IOException e) {
        throw new RuntimeException(e);
      }
    }
    public void map(LongWritable at, Text line, OutputCollector<Text, IntWritable> out, Reporter reporter) throws IOException {
      shop.set(line.toString().split(" ")[0]);
      reporter.incrCounter(Lines.READ, 1);
      if (!closed.contains(shop.toString())) out.collect(shop, new IntWritable(Integer.parseInt(line.toString().split(" ")[2])));
    }
  }

  public static class OldAdd extends MapReduceBase implements org.apache.hadoop.mapred.Reducer<Text, IntWritable, Text, IntWritable> {
    public void reduce(Text key, Iterator<IntWritable> amounts, OutputCollector<Text, IntWritable> out, Reporter reporter) throws IOException {
      int sum = 0;
      while (amounts.hasNext()) sum += amounts.next().get();
      out.collect(key, new IntWritable(sum));
    }
  }

  public static class OldByParity extends MapReduceBase implements org.apache.hadoop.mapred.Mapper<Text, IntWritable, Text, IntWritable> {
    public void map(Text shop, IntWritable sum, OutputCollector<Text, IntWritable> out, Reporter reporter) throws IOException {
      reporter.incrCounter("Shops", "seen", 1);
      out.collect(new Text(sum.get() % 2 == 0 ? "even" : "odd"), sum);
    }
  }

  public static class OldSorts extends MapReduceBase implements org.apache.hadoop.mapred.Reducer<Text, IntWritable, Text, IntWritable> {
    private org.apache.hadoop.mapred.lib.MultipleOutputs side;

    @Override public void configure(JobConf conf) { side = new org.apache.hadoop.mapred.lib.MultipleOutputs(conf); }
    @Override public void close() throws IOException { side.close(); }
    @SuppressWarnings("unchecked")
    public void reduce(Text key, Iterator<IntWritable> amounts, OutputCollector<Text, IntWritable> out, Reporter reporter) throws IOException {
      while (amounts.hasNext()) {
        IntWritable each = amounts.next();
        (each.get() < 0 ? side.getCollector("refunds", reporter) : each.get() > 500 ? side.getCollector("large", key.toString(), reporter) : out).collect(key, each);
      }
    }
  }

  public static void main(String[] arguments) throws Exception {
    Job job = Job.getInstance();
    job.setJarByClass(Shop.class);
    job.setMapperClass(ByDay.class);
    job.setReducerClass(Sorts.class);
    job.setMapOutputKeyClass(Day.class);
    job.setOutputValueClass(IntWritable.class);
    MultipleOutputs.addNamedOutput(job, "refunds", TextOutputFormat.class, Text.class, IntWritable.class);
    FileInputFormat.addInputPath(job, new Path(arguments[0]));
    FileOutputFormat.setOutputPath(job, new Path(arguments[1]));
    System.exit(job.waitForCompletion(false) ? 0 : 1);
  }
}
