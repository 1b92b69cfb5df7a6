# Runs in `hbase shell`, through the Java API, whose results do not depend on the shell's layout.
# ACTION is servers, table or drop. Lines for the suite start with "answer: ".
require 'json'

# A module of its own, because the shell's commands, such as drop, are global.
module Smoke
  HB = org.apache.hadoop.hbase
  STUCK_MILLIS = 60_000

  module_function

  def answer(text)
    puts "answer: #{text}"
  end

  def bytes(text)
    text.to_java_bytes
  end

  def servers(admin)
    status = admin.getClusterMetrics
    live = status.getLiveServerMetrics.keySet.map(&:getHostname)
    dead = status.getDeadServerNames.map(&:getHostname) - live
    short = (live + dead).map { |host| host.split('.').first }
    absent = ENV.fetch('SMOKE_HBASE_SERVERS', '').split(',').map(&:strip).reject { |host| short.include?(host.split('.').first) }
    rows = { 'well' => live, 'dead' => dead, 'not registered' => absent }.flat_map do |state, hosts|
      hosts.uniq.map { |host| { host: host, name: 'the region server', state: state } }
    end
    stuck = status.getRegionStatesInTransition.select { |each| Time.now.to_f * 1000 - each.getStamp > STUCK_MILLIS }
    answer JSON.generate(rows + stuck.map do |each|
      { host: each.getServerName&.getHostname, name: "the region #{each.getRegion.getRegionNameAsString}",
        state: "stuck in #{each.getState}" }
    end)
  end

  def table(connection, admin, name)
    family, column = bytes('f'), bytes('c')
    descriptor = HB.client.TableDescriptorBuilder.newBuilder(name).setColumnFamily(HB.client.ColumnFamilyDescriptorBuilder.of(family))
    admin.createTable(descriptor.build, %w[g o w].map { |key| bytes(key) }.to_java(Java::byte[]))
    answer "#{admin.getRegions(name).size} regions"
    table = connection.getTable(name)
    rows = File.readlines('rows').map(&:split)
    rows.each { |key, value| table.put(HB.client.Put.new(bytes(key)).addColumn(family, column, bytes(value))) }
    show = ->(row) { [row.getRow, row.getValue(family, column)].map { |cell| HB.util.Bytes.toString(cell) }.join(' ') }
    rows.each { |key, _| answer "get #{show.call(table.get(HB.client.Get.new(bytes(key))))}" }
    table.getScanner(HB.client.Scan.new).each { |row| answer "scan #{show.call(row)}" }
    drop(admin, name)
  end

  def drop(admin, name)
    if admin.tableExists(name)
      admin.disableTable(name) if admin.isTableEnabled(name)
      admin.deleteTable(name)
    end
    File.write('dropped', '')
    answer 'dropped'
  end

  def run
    raise 'this suite needs HBase 2; leave it out with smoke_skip_tags=hbase' if HB.util.VersionInfo.getVersion.to_i < 2

    conf = HB.HBaseConfiguration.create
    # The client would otherwise retry for twenty minutes.
    { 'hbase.client.retries.number' => 5, 'zookeeper.recovery.retry' => 1 }.each { |key, n| conf.setInt(key, n) }
    connection = HB.client.ConnectionFactory.createConnection(conf)
    name = HB.TableName.valueOf(ENV.fetch('SMOKE_HBASE_NAMESPACE', 'default'), ENV.fetch('SMOKE_NAME').tr('-', '_'))
    case ENV.fetch('ACTION')
    when 'servers' then servers(connection.getAdmin)
    when 'table' then table(connection, connection.getAdmin, name)
    when 'drop' then drop(connection.getAdmin, name)
    end
    $stdout.flush
    java.lang.System.exit(0)
  rescue StandardError, java.lang.Exception => e
    $stdout.flush
    warn "Error: #{e.class.to_s.split('::').last}: #{e.message.to_s.lines.first}"
    java.lang.System.exit(1)
  end
end

Smoke.run
