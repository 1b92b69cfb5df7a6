package clustersmoke;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.Serializer;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.util.Progress;

/** Holds pairs as bytes between two tasks, as Hadoop does, so code that reuses its Writables behaves as in a job. */
@SuppressWarnings({"rawtypes", "unchecked"})
final class Shuffle implements OutputCollector<Object, Object>, RawKeyValueIterator {
  private static final class Pair {
    byte[] key;
    byte[] value;
    boolean startsGroup;
  }

  Class<?> keyClass;
  Class<?> valueClass;
  private final List<Pair> pairs = new ArrayList<>();
  private final SerializationFactory serializations;
  private int position = -1;

  Shuffle(JobConf conf) {
    serializations = new SerializationFactory(conf);
  }

  @Override
  public void collect(Object key, Object value) throws IOException {
    add(key, value, false);
  }

  void add(Object key, Object value, boolean startsGroup) throws IOException {
    if (keyClass == null) {
      keyClass = key.getClass();
      valueClass = value.getClass();
    }
    Pair pair = new Pair();
    pair.key = bytes(key, keyClass);
    pair.value = bytes(value, valueClass);
    pair.startsGroup = startsGroup;
    pairs.add(pair);
  }

  /** A combiner's groups follow the sort order, and only a reducer's follow the grouping comparator. */
  Shuffle sorted(JobConf conf, boolean forReducer) {
    if (!pairs.isEmpty()) {
      conf.setMapOutputKeyClass(keyClass);
      RawComparator order = conf.getOutputKeyComparator();
      RawComparator grouping = forReducer ? conf.getOutputValueGroupingComparator() : order;
      pairs.sort((a, b) -> compare(order, a, b));
      for (int i = 1; i < pairs.size(); i++) {
        pairs.get(i).startsGroup = compare(grouping, pairs.get(i - 1), pairs.get(i)) != 0;
      }
    }
    return this;
  }

  /** For a reducer's context, which asks whether the pair that it has just moved to continues the group. */
  RawComparator groups() {
    return new RawComparator() {
      @Override
      public int compare(byte[] a, int startA, int lengthA, byte[] b, int startB, int lengthB) {
        return compare(a, b);
      }

      @Override
      public int compare(Object a, Object b) {
        return pairs.get(position).startsGroup ? -1 : 0;
      }
    };
  }

  @Override
  public boolean next() {
    return ++position < pairs.size();
  }

  @Override
  public DataInputBuffer getKey() {
    return buffer(pairs.get(position).key);
  }

  @Override
  public DataInputBuffer getValue() {
    return buffer(pairs.get(position).value);
  }

  @Override
  public Progress getProgress() {
    return new Progress();
  }

  @Override
  public void close() {}

  private static int compare(RawComparator comparator, Pair a, Pair b) {
    return comparator.compare(a.key, 0, a.key.length, b.key, 0, b.key.length);
  }

  private static DataInputBuffer buffer(byte[] bytes) {
    DataInputBuffer buffer = new DataInputBuffer();
    buffer.reset(bytes, bytes.length);
    return buffer;
  }

  private byte[] bytes(Object item, Class kind) throws IOException {
    if (item.getClass() != kind) {
      throw new IOException("Type mismatch from map: first " + kind.getName() + ", then " + item.getClass().getName());
    }
    Serializer serializer = serializations.getSerializer(kind);
    if (serializer == null) {
      throw new IOException("Hadoop cannot serialize " + kind.getName() + " for the shuffle");
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    serializer.open(bytes);
    serializer.serialize(item);
    serializer.close();
    return bytes.toByteArray();
  }
}
