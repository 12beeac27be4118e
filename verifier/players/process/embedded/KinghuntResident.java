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
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Plays a Java solution many times without starting the virtual machine again.
 *
 * <p>Usage: java KinghuntResident (reset | reload) CLASS_FOLDER MAIN_CLASS
 *
 * <p>Standard input and output are the solution's own. Standard error is a socket: kinghunt sends
 * one byte to begin a game, and is sent a zero byte when the solution has ended. Static fields
 * must start each game afresh. `reset` clears them and runs their initializers again, so that
 * compiled code lasts. `reload` is slower but more faithful: it loads the classes anew.
 */
public final class KinghuntResident {
  private static final Map<String, byte[]> CLASS_FILES = new ConcurrentHashMap<>();

  private static final String INITIALIZER = "kinghunt$initialize";
  // The access flags of an interface, a class that the compiler made, and an enum.
  private static final int KEEPS_ITS_FIELDS = 0x0200 | 0x1000 | 0x4000;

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
    Loader loader = null;
    while (begins.read() >= 0) {
      if (loader == null || arguments[0].equals("reload")) {
        loader = new Loader(Paths.get(arguments[1]));
      }
      System.setOut(output);
      System.setIn(new BufferedInputStream(input, 256) {
        @Override
        public void close() {}
      });
      play(loader, arguments[2]);
      output.flush();
      ends.write(0);
    }
  }

  /** What the solution calls in place of System.exit. It ends the calling thread. */
  public static void exit(int status) {
    throw new Exit();
  }

  private static void play(Loader loader, String mainClass) throws InterruptedException {
    try {
      for (Class<?> type : loader.resettable) {
        reset(type);
      }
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

  private static void reset(Class<?> type) throws ReflectiveOperationException {
    for (Field field : type.getDeclaredFields()) {
      if (Modifier.isStatic(field.getModifiers())) {
        field.setAccessible(true);
        field.set(null, Array.get(Array.newInstance(field.getType(), 1), 0));  // Zero or null.
      }
    }
    for (Method method : type.getDeclaredMethods()) {
      if (method.getName().equals(INITIALIZER)) {
        method.setAccessible(true);
        method.invoke(null);
      }
    }
  }

  /** Edits a class file, as chapter 4 of the Java Virtual Machine Specification describes it. */
  private static final class ClassFile {
    private final byte[] file;
    private final ByteBuffer bytes;
    private final int[] constants;  // The offset of each, after its tag.
    private final Map<Integer, String> texts = new HashMap<>();
    private final int poolEnd;

    ClassFile(byte[] file) {
      this.file = file;
      bytes = ByteBuffer.wrap(file);
      constants = new int[bytes.getChar(8)];
      int end = 10;
      for (int i = 1; i < constants.length; i++) {
        int tag = file[end++];
        constants[i] = end;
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
      poolEnd = end;
    }

    /** The class, with KinghuntResident.exit for System.exit, and ready to be reset. */
    byte[] edited() throws IOException {
      int added = constants.length;  // The first of three new constants.
      bytes.putChar(8, (char) (added + 3));
      redirectExit(added + 1);
      int methods = unlockStaticFields();
      int initializer = findInitializer(methods);
      if (initializer != 0) {
        bytes.putChar(methods, (char) (bytes.getChar(methods) + 1));
      }

      ByteArrayOutputStream edited = new ByteArrayOutputStream();
      DataOutputStream writer = new DataOutputStream(edited);
      writer.write(file, 0, poolEnd);
      writer.writeByte(1);  // The runner's name, its class, and the name of the new method.
      writer.writeUTF(KinghuntResident.class.getName());
      writer.writeByte(7);
      writer.writeChar(added);
      writer.writeByte(1);
      writer.writeUTF(INITIALIZER);
      writer.write(file, poolEnd, methods + 2 - poolEnd);
      if (initializer != 0) {  // Only the virtual machine can call the original.
        writer.writeChar(Modifier.PRIVATE | Modifier.STATIC);
        writer.writeChar(added + 2);
        writer.write(file, initializer + 4, endOfMember(initializer) - initializer - 4);
      }
      writer.write(file, methods + 2, file.length - methods - 2);
      return edited.toByteArray();
    }

    private String textAt(int offset) {
      return texts.get((int) bytes.getChar(offset));
    }

    private boolean keepsItsFields() {
      return (bytes.getChar(poolEnd) & KEEPS_ITS_FIELDS) != 0;
    }

    private void redirectExit(int runnerClass) {
      for (int at : constants) {
        boolean isMethod = at != 0 && file[at - 1] == 10;
        if (isMethod && "java/lang/System".equals(textAt(constants[bytes.getChar(at)]))
            && "exit".equals(textAt(constants[bytes.getChar(at + 2)]))) {
          bytes.putChar(at, (char) runnerClass);
        }
      }
    }

    /** Takes `final` off them, and gives the offset of the table of methods, which comes next. */
    private int unlockStaticFields() {
      int fields = poolEnd + 8 + 2 * bytes.getChar(poolEnd + 6);
      int at = fields + 2;
      for (int left = bytes.getChar(fields); left > 0; left--, at = endOfMember(at)) {
        if (!keepsItsFields() && Modifier.isStatic(bytes.getChar(at))) {
          bytes.putChar(at, (char) (bytes.getChar(at) & ~Modifier.FINAL));
        }
      }
      return at;
    }

    /** The offset of the static initializer, or 0 if there is none to run again. */
    private int findInitializer(int methods) {
      int at = methods + 2;
      for (int left = bytes.getChar(methods); left > 0; left--, at = endOfMember(at)) {
        if (!keepsItsFields() && "<clinit>".equals(textAt(at + 2))) {
          return at;
        }
      }
      return 0;
    }

    private int endOfMember(int member) {
      int at = member + 8;
      for (int attributes = bytes.getChar(member + 6); attributes > 0; attributes--) {
        at += 6 + bytes.getInt(at + 2);
      }
      return at;
    }
  }

  private static final class Exit extends Error {
    private static final long serialVersionUID = 1;

    Exit() {
      super(null, null, false, false);
    }
  }

  private static final class Loader extends ClassLoader {
    // The latest first, since an initializer mostly needs the classes that it made the loader find.
    final List<Class<?>> resettable = new CopyOnWriteArrayList<>();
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
          CLASS_FILES.put(name, new ClassFile(Files.readAllBytes(path)).edited());
        }
      } catch (IOException missing) {
        throw new ClassNotFoundException(name, missing);
      }
      byte[] file = CLASS_FILES.get(name);
      Class<?> type = defineClass(name, file, 0, file.length);
      if ((type.getModifiers() & KEEPS_ITS_FIELDS) == 0) {
        resettable.add(0, type);
      }
      return type;
    }
  }
}
