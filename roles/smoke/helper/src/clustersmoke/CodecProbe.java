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
  private static final String[] SETTINGS = {
    "io.compression.codecs", "mapreduce.map.output.compress.codec", "mapreduce.output.fileoutputformat.compress.codec"
  };

  static List<Row> probe(Configuration conf) {
    Set<String> names = new LinkedHashSet<>();
    names.add("org.apache.hadoop.io.compress.GzipCodec");
    for (String setting : SETTINGS) {
      names.addAll(conf.getTrimmedStringCollection(setting));
    }
    List<Row> rows = new ArrayList<>();
    for (String name : names) {
      Row row = new Row().with("name", name);
      try {
        rows.add(roundTrips(conf, name) ? row.result("proved", "") : row.result("broken", "it returned other bytes"));
      } catch (Exception | LinkageError e) {
        rows.add(row.result("broken", Row.describe(e)));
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
