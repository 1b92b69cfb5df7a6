package shop;

import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.*;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mrunit.TestDriver;
import org.apache.hadoop.mrunit.mapreduce.*;
import org.apache.hadoop.mrunit.types.Pair;

/** Runs Shop's classes through each of MRUnit's drivers, on the file `lines`. It prints lines of a case, a kind, a key and a value. */
@SuppressWarnings({"rawtypes", "unchecked", "deprecation"})
public class WithMRUnit {
  static final List<Pair<LongWritable, Text>> LINES = new ArrayList<>();
  static final List<Pair<LongWritable, Text>> OF_ONE_DAY = new ArrayList<>();
  static final List<Pair<Shop.Day, List<IntWritable>>> DAYS = new ArrayList<>();
  static final List<Pair<Text, List<IntWritable>>> SHOPS = new ArrayList<>();

  public static void main(String[] arguments) throws Exception {
    for (String line : Files.readAllLines(Paths.get("lines"))) {
      String[] words = line.split(" ");
      List<IntWritable> amounts = Arrays.asList(new IntWritable(Integer.parseInt(words[2])), new IntWritable(1));
      LINES.add(new Pair(new LongWritable(), new Text(line)));
      OF_ONE_DAY.add(new Pair(new LongWritable(), new Text(words[2] + "," + words[0])));
      DAYS.add(new Pair(new Shop.Day(words[0], Integer.parseInt(words[1])), amounts));
      SHOPS.add(new Pair(new Text(words[0]), amounts));
    }
    MapDriver map = new MapDriver(new Shop.ByDay());
    print("map", map.withAll(LINES), map.getCounters());
    map = new MapDriver(new Shop.Open());
    print("cache", map.withAll(LINES).withCacheFile("closed.txt").withCacheArchive("closed.zip"), map.getCounters());
    ReduceDriver reduce = new ReduceDriver(new Shop.Listed());
    print("reduce", reduce.withAll(DAYS), reduce.getCounters());
    MapReduceDriver both = new MapReduceDriver(new Shop.ByDay(), new Shop.Listed(), new Shop.Add());
    print("combine", both.withAll(LINES), both.getCounters());
    both = new MapReduceDriver(new Shop.ByDay(), new Shop.Listed());
    print("sort", both.withAll(LINES).withKeyOrderComparator(new Shop.LatestFirst()).withKeyGroupingComparator(new Shop.SameShop()), both.getCounters());

    Shop.ByDay first = new Shop.ByDay();
    Shop.OfOneDay second = new Shop.OfOneDay();
    MultipleInputsMapReduceDriver several = new MultipleInputsMapReduceDriver(new Shop.Add()).withMapper(first).withMapper(second);
    several.setMapInputPath(second, new Path("/sales/2"));
    print("mappers", several.withAll(first, LINES).withAll(second, OF_ONE_DAY), several.getCounters());

    org.apache.hadoop.mrunit.MapDriver oldMap = new org.apache.hadoop.mrunit.MapDriver(new Shop.OldByShop());
    print("old map", oldMap.withAll(LINES).withCacheFile("closed.txt"), oldMap.getCounters());
    org.apache.hadoop.mrunit.ReduceDriver oldReduce = new org.apache.hadoop.mrunit.ReduceDriver(new Shop.OldAdd());
    print("old reduce", oldReduce.withAll(SHOPS), oldReduce.getCounters());
    org.apache.hadoop.mrunit.MapReduceDriver oldBoth = new org.apache.hadoop.mrunit.MapReduceDriver(new Shop.OldByShop(), new Shop.OldAdd(), new Shop.OldAdd());
    print("old combine", oldBoth.withAll(LINES), oldBoth.getCounters());
    Shop.OldByShop one = new Shop.OldByShop();
    Shop.OldByParity other = new Shop.OldByParity();
    org.apache.hadoop.mrunit.MultipleInputsMapReduceDriver oldSeveral = new org.apache.hadoop.mrunit.MultipleInputsMapReduceDriver(new Shop.OldAdd());
    oldSeveral.withMapper(one).withMapper(other).withAll(one, LINES).withInput(other, new Text("north"), new IntWritable(4));
    print("old mappers", oldSeveral, oldSeveral.getCounters());
    org.apache.hadoop.mrunit.PipelineMapReduceDriver pipeline = new org.apache.hadoop.mrunit.PipelineMapReduceDriver();
    pipeline.withMapReduce(new Shop.OldByShop(), new Shop.OldAdd()).withMapReduce(new Shop.OldByParity(), new Shop.OldAdd());
    print("pipeline", pipeline.withAll(LINES), pipeline.getCounters());
  }

  static void print(String name, TestDriver driver, Iterable<? extends Iterable<? extends Counter>> groups) throws Exception {
    for (Pair pair : (List<Pair>) driver.run()) {
      Object key = pair.getFirst();
      String shown = key instanceof Shop.Day ? ((Shop.Day) key).shop + "\u0001" + ((Shop.Day) key).day : key.toString();
      System.out.println(String.join("\t", name, "pair", shown, pair.getSecond() instanceof NullWritable ? "null" : pair.getSecond().toString()));
    }
    for (Iterable<? extends Counter> group : groups) {
      String own = ((org.apache.hadoop.mapreduce.counters.CounterGroupBase) group).getName();
      group.forEach(counter -> System.out.println(String.join("\t", name, "counter", own + "." + counter.getName(), String.valueOf(counter.getValue()))));
    }
  }
}
