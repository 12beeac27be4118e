import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Plays a Java solution many times without starting the virtual machine again.
 *
 * <p>Usage: java KinghuntResident CLASS_FOLDER MAIN_CLASS
 *
 * <p>Standard input and output are the solution's own. Standard error is a socket: kinghunt sends
 * one byte to begin a game, and is sent a zero byte when the solution has ended. Each game loads
 * the solution's classes anew, so that its static fields start afresh.
 */
public final class KinghuntResident {
  private static final Map<String, byte[]> CLASS_FILES = new ConcurrentHashMap<>();

  private KinghuntResident() {}

  /** Plays a game whenever it is asked to. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    InputStream begins = new FileInputStream(FileDescriptor.err);
    OutputStream ends = new FileOutputStream(FileDescriptor.err);
    InputStream input = new FileInputStream(FileDescriptor.in);
    PrintStream output = new PrintStream(System.out, true) {
      @Override
      public void close() {
        flush();
      }
    };
    System.setErr(new PrintStream(new OutputStream() {
      @Override
      public void write(int ignored) {}
    }));
    Thread.setDefaultUncaughtExceptionHandler((thread, error) -> { });
    while (begins.read() >= 0) {
      System.setOut(output);
      System.setIn(new BufferedInputStream(input, 256) {
        @Override
        public void close() {}
      });
      play(new Loader(Paths.get(arguments[0])), arguments[1]);
      output.flush();
      ends.write(0);
    }
  }

  /** What the solution calls in place of System.exit. It ends the calling thread. */
  public static void exit(int status) {
    throw new Exit();
  }

  private static void play(ClassLoader loader, String mainClass) throws InterruptedException {
    try {
      Method main = loader.loadClass(mainClass).getMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) new String[0]);
    } catch (ReflectiveOperationException | LinkageError | Exit ended) {
      // A fresh process will show the error, if it is one.
    }
    Thread[] threads = new Thread[Thread.activeCount() + 1];
    for (int i = Thread.enumerate(threads) - 1; i >= 0; i--) {
      if (threads[i] != Thread.currentThread() && !threads[i].isDaemon()) {
        threads[i].join();
      }
    }
  }

  /**
   * Points a class file's references to System.exit at this class. The constant pool is described
   * in section 4.4 of the Java Virtual Machine Specification.
   */
  private static byte[] redirectExit(byte[] file) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(file);
    int count = bytes.getChar(8);
    int[] offsets = new int[count];  // Of each constant, after its tag.
    Map<Integer, String> texts = new HashMap<>();
    int end = 10;
    for (int i = 1; i < count; i++) {
      int tag = file[end++];
      offsets[i] = end;
      switch (tag) {
        case 1:  // Utf8
          texts.put(i, new String(file, end + 2, bytes.getChar(end), StandardCharsets.UTF_8));
          end += 2 + bytes.getChar(end);
          break;
        case 5: case 6:  // A Long or a Double takes two places.
          end += 8;
          i++;
          break;
        case 7: case 8: case 16: case 19: case 20:
          end += 2;
          break;
        default:
          end += tag == 15 ? 3 : 4;
      }
    }
    for (int at : offsets) {
      boolean isMethod = at != 0 && file[at - 1] == 10;
      if (isMethod
          && "java/lang/System".equals(texts.get((int) bytes.getChar(offsets[bytes.getChar(at)])))
          && "exit".equals(texts.get((int) bytes.getChar(offsets[bytes.getChar(at + 2)])))) {
        bytes.putChar(at, (char) (count + 1));
      }
    }
    bytes.putChar(8, (char) (count + 2));
    ByteArrayOutputStream changed = new ByteArrayOutputStream();
    DataOutputStream writer = new DataOutputStream(changed);
    writer.write(file, 0, end);
    writer.writeByte(1);  // This class's name, and then the class.
    writer.writeUTF(KinghuntResident.class.getName());
    writer.writeByte(7);
    writer.writeChar(count);
    writer.write(file, end, file.length - end);
    return changed.toByteArray();
  }

  private static final class Exit extends Error {
    private static final long serialVersionUID = 1;

    Exit() {
      super(null, null, false, false);
    }
  }

  private static final class Loader extends ClassLoader {
    private final Path folder;

    Loader(Path folder) {
      this.folder = folder;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      // Asking the parent first would cost an exception for each of the solution's classes.
      return CLASS_FILES.containsKey(name) && findLoadedClass(name) == null
          ? findClass(name) : super.loadClass(name, resolve);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      try {
        if (!CLASS_FILES.containsKey(name)) {
          Path path = folder.resolve(name.replace('.', '/') + ".class");
          CLASS_FILES.put(name, redirectExit(Files.readAllBytes(path)));
        }
      } catch (IOException missing) {
        throw new ClassNotFoundException(name, missing);
      }
      byte[] file = CLASS_FILES.get(name);
      return defineClass(name, file, 0, file.length);
    }
  }
}
