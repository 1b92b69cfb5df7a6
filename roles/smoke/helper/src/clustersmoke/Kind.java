package clustersmoke;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.hadoop.io.Text;

/** The type of a driver test's key or value, with the types of what it holds. */
final class Kind {
  static final Kind TEXT = new Kind(Text.class);

  final Class<?> raw;
  private final List<Kind> parts = new ArrayList<>();

  Kind(Class<?> raw) {
    this.raw = raw;
  }

  /** That of an object, whose first entry stands for what it holds. */
  static Kind like(Object item) {
    Kind kind = new Kind(item instanceof Writables.Elements ? ArrayWritable.class : item.getClass().getSimpleName().equals("UTF8") ? Text.class : item.getClass());
    if (item instanceof Map && !((Map<?, ?>) item).isEmpty()) {
      Map.Entry<?, ?> first = ((Map<?, ?>) item).entrySet().iterator().next();
      kind.parts.addAll(Arrays.asList(like(first.getKey()), like(first.getValue())));
    } else if (item instanceof ArrayWritable && ((ArrayWritable) item).get() != null && ((ArrayWritable) item).get().length > 0) {
      kind.parts.add(like(((ArrayWritable) item).get()[0]));
    }
    return kind;
  }

  /** Text where nothing says. */
  Kind part(int position) {
    return position < parts.size() && parts.get(position).raw != Object.class ? parts.get(position) : TEXT;
  }

  /** Reads a name in `types`: `Long`, a class of the user's, or `Map<Text, Int>`. */
  static Kind named(String name, ClassLoader loader) throws BadInput {
    Matcher generic = Pattern.compile("\\s*([\\w.$]+)\\s*(?:<(.+)>)?\\s*").matcher(name);
    if (!generic.matches()) {
      throw new BadInput("'" + name + "' is not a type; put one that has a comma in quotes");
    }
    Kind kind = new Kind(classNamed(generic.group(1), loader));
    for (String part : generic.group(2) == null ? new String[0] : generic.group(2).split(",", 2)) {
      kind.parts.add(named(part, loader));
    }
    return kind;
  }

  private static Class<?> classNamed(String name, ClassLoader loader) throws BadInput {
    try {
      return Class.forName("org.apache.hadoop.io." + (name.equals("Text") ? name : name.replaceFirst("(Writable)?$", "Writable")));
    } catch (ClassNotFoundException e) {
      return UserJars.find(loader, name);
    }
  }

  /** What `code` gives for a type parameter of `api`, or else `otherwise`. */
  static Kind inferred(Class<?> code, Class<?> api, int position, Class<?> otherwise) {
    Kind kind = new Kind(code).of(api.getTypeParameters()[position]);
    return kind.raw == Object.class || Modifier.isAbstract(kind.raw.getModifiers()) ? new Kind(otherwise) : kind;
  }

  /** A type that this one's class, or a parent of it, declares. */
  Kind of(Type type) {
    Map<Type, Kind> bindings = new HashMap<>();
    bind(bindings);
    return resolved(type, bindings);
  }

  private void bind(Map<Type, Kind> bindings) {
    for (int i = 0; i < Math.min(parts.size(), raw.getTypeParameters().length); i++) {
      bindings.put(raw.getTypeParameters()[i], parts.get(i));
    }
    List<Type> parents = new ArrayList<>(Arrays.asList(raw.getGenericInterfaces()));
    if (raw.getGenericSuperclass() != null) {
      parents.add(raw.getGenericSuperclass());
    }
    parents.forEach(parent -> resolved(parent, bindings).bind(bindings));
  }

  private static Kind resolved(Type type, Map<Type, Kind> bindings) {
    if (type instanceof ParameterizedType) {
      Kind kind = new Kind((Class<?>) ((ParameterizedType) type).getRawType());
      Arrays.stream(((ParameterizedType) type).getActualTypeArguments()).forEach(each -> kind.parts.add(resolved(each, bindings)));
      return kind;
    }
    if (type instanceof WildcardType) {
      return resolved(((WildcardType) type).getUpperBounds()[0], bindings);
    }
    if (type instanceof GenericArrayType) {
      return new Kind(Array.newInstance(resolved(((GenericArrayType) type).getGenericComponentType(), bindings).raw, 0).getClass());
    }
    return type instanceof Class ? new Kind((Class<?>) type) : bindings.getOrDefault(type, new Kind(Object.class));
  }
}
