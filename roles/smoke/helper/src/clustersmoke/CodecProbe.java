package clustersmoke;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.util.ReflectionUtils;

/** Compresses and expands data with each codec that the configuration names. */
final class CodecProbe {
  private static final String[] SWITCHES = {"mapreduce.map.output.compress", "mapreduce.output.fileoutputformat.compress"};

  static List<Row> probe(Configuration conf) {
    Set<String> inUse = new LinkedHashSet<>();
    inUse.add("org.apache.hadoop.io.compress.GzipCodec");
    Set<String> names = new LinkedHashSet<>(inUse);
    names.addAll(conf.getTrimmedStringCollection("io.compression.codecs"));
    for (String setting : SWITCHES) {
      names.addAll(conf.getTrimmedStringCollection(setting + ".codec"));
      if (conf.getBoolean(setting, false)) {
        inUse.add(conf.getTrimmed(setting + ".codec"));
      }
    }
    List<Row> rows = new ArrayList<>();
    for (String name : names) {
      Row row = new Row().with("name", name);
      try {
        rows.add(roundTrips(conf, name) ? row.result("proved", "") : row.result("broken", "it returned other bytes"));
      } catch (Exception | LinkageError e) {
        // A missing class stops every job that reads text. A missing native library stops only those that use it.
        boolean stopsJobs = e instanceof ClassNotFoundException || inUse.contains(name);
        rows.add(row.result(stopsJobs ? "broken" : "ineligible", Row.describe(e)));
      }
    }
    return rows;
  }

  private static boolean roundTrips(Configuration conf, String name) throws Exception {
    CompressionCodec codec = (CompressionCodec) ReflectionUtils.newInstance(conf.getClassByName(name), conf);
    byte[] plain = String.join(" ", Collections.nCopies(2000, name)).getBytes(StandardCharsets.UTF_8);
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = codec.createOutputStream(packed)) {
      out.write(plain);
    }
    ByteArrayOutputStream unpacked = new ByteArrayOutputStream();
    IOUtils.copyBytes(codec.createInputStream(new ByteArrayInputStream(packed.toByteArray())), unpacked, 4096, true);
    return Arrays.equals(plain, unpacked.toByteArray());
  }
}
