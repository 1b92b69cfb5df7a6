package lab;

import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.security.access.AccessControlClient;
import org.apache.hadoop.hbase.security.access.Permission;

/** What the tests would type in HBase's shell, which takes many times as long to start. The arguments are VERB:NAME. */
public final class HBaseAdmin {
  public static void main(String[] args) throws Throwable {
    try (Connection connection = ConnectionFactory.createConnection(HBaseConfiguration.create())) {
      for (String each : args) {
        run(connection, connection.getAdmin(), each.split(":")[0], each.split(":")[1]);
      }
    }
  }

  private static void run(Connection connection, Admin admin, String verb, String name) throws Throwable {
    TableDescriptorBuilder table = TableDescriptorBuilder.newBuilder(TableName.valueOf(name)).setColumnFamily(ColumnFamilyDescriptorBuilder.of("f"));
    if (verb.equals("grant")) {
      AccessControlClient.grant(connection, "default", name, Permission.Action.CREATE);
    } else if (verb.equals("list")) {
      for (TableName each : admin.listTableNames()) {
        System.out.println(each);
      }
    } else if (verb.equals("create") && !admin.tableExists(TableName.valueOf(name))) {
      admin.createTable(table.build());
    } else if (verb.equals("unopenable") || verb.equals("openable")) {
      admin.modifyTableAsync(table.setRegionSplitPolicyClassName(verb.equals("openable") ? null : "no.such.Policy").build());
    } else if (verb.equals("truncate") || verb.equals("drop")) {
      admin.disableTable(TableName.valueOf(name));
      if (verb.equals("drop")) {
        admin.deleteTable(TableName.valueOf(name));
      } else {
        admin.truncateTable(TableName.valueOf(name), false);
      }
    }
  }
}
