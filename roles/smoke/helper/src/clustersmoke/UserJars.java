package clustersmoke;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/** Loads a job's classes as a task does: Hadoop's own jars come first, and a jar's lib folder counts. */
final class UserJars {
  private static final Map<String, List<URL>> LIBRARIES = new HashMap<>();

  static URLClassLoader loader(List<String> jars) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (String jar : jars) {
      if (!LIBRARIES.containsKey(jar)) {
        LIBRARIES.put(jar, libraries(jar));
      }
      urls.add(new File(jar).toURI().toURL());
      urls.addAll(LIBRARIES.get(jar));
    }
    return new URLClassLoader(urls.toArray(new URL[0]), UserJars.class.getClassLoader());
  }

  /** A nested class can be named with a dot or a dollar sign. */
  static Class<?> find(ClassLoader loader, String name) throws BadInput {
    for (String binary = name; ; binary = binary.replaceFirst("\\.(?=[^.]*$)", "\\$")) {
      try {
        return Class.forName(binary, false, loader);
      } catch (ClassNotFoundException e) {
        if (!binary.contains(".")) {
          throw new BadInput("neither the jar nor Hadoop has the class " + name);
        }
      }
    }
  }

  private static List<URL> libraries(String path) throws IOException {
    List<URL> urls = new ArrayList<>();
    try (JarFile jar = new JarFile(path)) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().matches("lib/[^/]+\\.jar")) {
          // The JVM's working directory is in the run's scratch folder.
          Path copy = Files.createTempDirectory(new File("").getAbsoluteFile().getParentFile().toPath(), "lib").resolve("lib.jar");
          Files.copy(jar.getInputStream(entry), copy);
          urls.add(copy.toUri().toURL());
        }
      }
    }
    return urls;
  }
}
