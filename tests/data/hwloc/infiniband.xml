<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE topology SYSTEM "hwloc2.dtd">
<topology version="2.0">
  <object type="Machine" os_index="0" cpuset="0x00ffffff" complete_cpuset="0x00ffffff" allowed_cpuset="0x00ffffff" nodeset="0x000000ff" complete_nodeset="0x000000ff" allowed_nodeset="0x000000ff" gp_index="1">
    <info name="Backend" value="Synthetic"/>
    <info name="SyntheticDescription" value="pack:2 group:2 [numa] [numa] core:6 pu:1"/>
    <object type="Package" os_index="0" cpuset="0x00000fff" complete_cpuset="0x00000fff" nodeset="0x0000000f" complete_nodeset="0x0000000f" gp_index="32">
      <object type="Group" cpuset="0x0000003f" complete_cpuset="0x0000003f" nodeset="0x00000003" complete_nodeset="0x00000003" gp_index="14" kind="10" subkind="0">
        <object type="NUMANode" os_index="0" cpuset="0x0000003f" complete_cpuset="0x0000003f" nodeset="0x00000001" complete_nodeset="0x00000001" gp_index="15">
        </object>
        <object type="NUMANode" os_index="1" cpuset="0x0000003f" complete_cpuset="0x0000003f" nodeset="0x00000002" complete_nodeset="0x00000002" gp_index="16">
        </object>
        <object type="Core" os_index="0" cpuset="0x00000001" complete_cpuset="0x00000001" nodeset="0x00000003" complete_nodeset="0x00000003" gp_index="3">
          <object type="PU" os_index="0" cpuset="0x00000001" complete_cpuset="0x00000001" nodeset="0x00000003" complete_nodeset="0x00000003" gp_index="2"/>
        </object>
        <object type="Core" os_index="1" cpuset="0x00000002" complete_cpuset="0x00000002" nodeset="0x00000003" complete_nodeset="0x00000003" gp_index="5">
          <object type="PU" os_index="1" cpuset="0x00000002" complete_cpuset="0x00000002" nodeset="0x00000003" complete_nodeset="0x00000003" gp_index="4"/>
        </object>
        <object type="Core" os_index="2" cpuset="0x00000004" complete_cpuset="0x00000004" nodeset="0x00000003" complete_nodeset="0x00000003" gp_index="7">
          <object type="PU" os_index="2" cpuset="0x00000004" complete_cpuset="0x00000004" nodeset="0x00000003" complete_nodeset="0x00000003" gp_index="6"/>
        </object>
        <object type="Core" os_index="3" cpuset="0x00000008" complete_cpuset="0x00000008" nodeset="0x00000003" complete_nodeset="0x00000003" gp_index="9">
          <object type="PU" os_index="3" cpuset="0x00000008" complete_cpuset="0x00000008" nodeset="0x00000003" complete_nodeset="0x00000003" gp_index="8"/>
        </object>
        <object type="Core" os_index="4" cpuset="0x00000010" complete_cpuset="0x00000010" nodeset="0x00000003" complete_nodeset="0x00000003" gp_index="11">
          <object type="PU" os_index="4" cpuset="0x00000010" complete_cpuset="0x00000010" nodeset="0x00000003" complete_nodeset="0x00000003" gp_index="10"/>
        </object>
        <object type="Core" os_index="5" cpuset="0x00000020" complete_cpuset="0x00000020" nodeset="0x00000003" complete_nodeset="0x00000003" gp_index="13">
          <object type="PU" os_index="5" cpuset="0x00000020" complete_cpuset="0x00000020" nodeset="0x00000003" complete_nodeset="0x00000003" gp_index="12"/>
        </object>
      </object>
      <object type="Group" cpuset="0x00000fc0" complete_cpuset="0x00000fc0" nodeset="0x0000000c" complete_nodeset="0x0000000c" gp_index="29" kind="10" subkind="0">
        <object type="NUMANode" os_index="2" cpuset="0x00000fc0" complete_cpuset="0x00000fc0" nodeset="0x00000004" complete_nodeset="0x00000004" gp_index="30">
        </object>
        <object type="NUMANode" os_index="3" cpuset="0x00000fc0" complete_cpuset="0x00000fc0" nodeset="0x00000008" complete_nodeset="0x00000008" gp_index="31">
        </object>
        <object type="Core" os_index="6" cpuset="0x00000040" complete_cpuset="0x00000040" nodeset="0x0000000c" complete_nodeset="0x0000000c" gp_index="18">
          <object type="PU" os_index="6" cpuset="0x00000040" complete_cpuset="0x00000040" nodeset="0x0000000c" complete_nodeset="0x0000000c" gp_index="17"/>
        </object>
        <object type="Core" os_index="7" cpuset="0x00000080" complete_cpuset="0x00000080" nodeset="0x0000000c" complete_nodeset="0x0000000c" gp_index="20">
          <object type="PU" os_index="7" cpuset="0x00000080" complete_cpuset="0x00000080" nodeset="0x0000000c" complete_nodeset="0x0000000c" gp_index="19"/>
        </object>
        <object type="Core" os_index="8" cpuset="0x00000100" complete_cpuset="0x00000100" nodeset="0x0000000c" complete_nodeset="0x0000000c" gp_index="22">
          <object type="PU" os_index="8" cpuset="0x00000100" complete_cpuset="0x00000100" nodeset="0x0000000c" complete_nodeset="0x0000000c" gp_index="21"/>
        </object>
        <object type="Core" os_index="9" cpuset="0x00000200" complete_cpuset="0x00000200" nodeset="0x0000000c" complete_nodeset="0x0000000c" gp_index="24">
          <object type="PU" os_index="9" cpuset="0x00000200" complete_cpuset="0x00000200" nodeset="0x0000000c" complete_nodeset="0x0000000c" gp_index="23"/>
        </object>
        <object type="Core" os_index="10" cpuset="0x00000400" complete_cpuset="0x00000400" nodeset="0x0000000c" complete_nodeset="0x0000000c" gp_index="26">
          <object type="PU" os_index="10" cpuset="0x00000400" complete_cpuset="0x00000400" nodeset="0x0000000c" complete_nodeset="0x0000000c" gp_index="25"/>
        </object>
        <object type="Core" os_index="11" cpuset="0x00000800" complete_cpuset="0x00000800" nodeset="0x0000000c" complete_nodeset="0x0000000c" gp_index="28">
          <object type="PU" os_index="11" cpuset="0x00000800" complete_cpuset="0x00000800" nodeset="0x0000000c" complete_nodeset="0x0000000c" gp_index="27"/>
        </object>
      </object>
    </object>
    <object type="Package" os_index="1" cpuset="0x00fff000" complete_cpuset="0x00fff000" nodeset="0x000000f0" complete_nodeset="0x000000f0" gp_index="63">
      <object type="Group" cpuset="0x0003f000" complete_cpuset="0x0003f000" nodeset="0x00000030" complete_nodeset="0x00000030" gp_index="45" kind="10" subkind="0">
        <object type="NUMANode" os_index="4" cpuset="0x0003f000" complete_cpuset="0x0003f000" nodeset="0x00000010" complete_nodeset="0x00000010" gp_index="46">
        </object>
        <object type="NUMANode" os_index="5" cpuset="0x0003f000" complete_cpuset="0x0003f000" nodeset="0x00000020" complete_nodeset="0x00000020" gp_index="47">
        </object>
        <object type="Core" os_index="12" cpuset="0x00001000" complete_cpuset="0x00001000" nodeset="0x00000030" complete_nodeset="0x00000030" gp_index="34">
          <object type="PU" os_index="12" cpuset="0x00001000" complete_cpuset="0x00001000" nodeset="0x00000030" complete_nodeset="0x00000030" gp_index="33"/>
        </object>
        <object type="Core" os_index="13" cpuset="0x00002000" complete_cpuset="0x00002000" nodeset="0x00000030" complete_nodeset="0x00000030" gp_index="36">
          <object type="PU" os_index="13" cpuset="0x00002000" complete_cpuset="0x00002000" nodeset="0x00000030" complete_nodeset="0x00000030" gp_index="35"/>
        </object>
        <object type="Core" os_index="14" cpuset="0x00004000" complete_cpuset="0x00004000" nodeset="0x00000030" complete_nodeset="0x00000030" gp_index="38">
          <object type="PU" os_index="14" cpuset="0x00004000" complete_cpuset="0x00004000" nodeset="0x00000030" complete_nodeset="0x00000030" gp_index="37"/>
        </object>
        <object type="Core" os_index="15" cpuset="0x00008000" complete_cpuset="0x00008000" nodeset="0x00000030" complete_nodeset="0x00000030" gp_index="40">
          <object type="PU" os_index="15" cpuset="0x00008000" complete_cpuset="0x00008000" nodeset="0x00000030" complete_nodeset="0x00000030" gp_index="39"/>
        </object>
        <object type="Core" os_index="16" cpuset="0x00010000" complete_cpuset="0x00010000" nodeset="0x00000030" complete_nodeset="0x00000030" gp_index="42">
          <object type="PU" os_index="16" cpuset="0x00010000" complete_cpuset="0x00010000" nodeset="0x00000030" complete_nodeset="0x00000030" gp_index="41"/>
        </object>
        <object type="Core" os_index="17" cpuset="0x00020000" complete_cpuset="0x00020000" nodeset="0x00000030" complete_nodeset="0x00000030" gp_index="44">
          <object type="PU" os_index="17" cpuset="0x00020000" complete_cpuset="0x00020000" nodeset="0x00000030" complete_nodeset="0x00000030" gp_index="43"/>
        </object>
      </object>
      <object type="Group" cpuset="0x00fc0000" complete_cpuset="0x00fc0000" nodeset="0x000000c0" complete_nodeset="0x000000c0" gp_index="60" kind="10" subkind="0">
        <object type="NUMANode" os_index="6" cpuset="0x00fc0000" complete_cpuset="0x00fc0000" nodeset="0x00000040" complete_nodeset="0x00000040" gp_index="61">
        </object>
        <object type="NUMANode" os_index="7" cpuset="0x00fc0000" complete_cpuset="0x00fc0000" nodeset="0x00000080" complete_nodeset="0x00000080" gp_index="62">
        </object>
        <object type="Core" os_index="18" cpuset="0x00040000" complete_cpuset="0x00040000" nodeset="0x000000c0" complete_nodeset="0x000000c0" gp_index="49">
          <object type="PU" os_index="18" cpuset="0x00040000" complete_cpuset="0x00040000" nodeset="0x000000c0" complete_nodeset="0x000000c0" gp_index="48"/>
        </object>
        <object type="Core" os_index="19" cpuset="0x00080000" complete_cpuset="0x00080000" nodeset="0x000000c0" complete_nodeset="0x000000c0" gp_index="51">
          <object type="PU" os_index="19" cpuset="0x00080000" complete_cpuset="0x00080000" nodeset="0x000000c0" complete_nodeset="0x000000c0" gp_index="50"/>
        </object>
        <object type="Core" os_index="20" cpuset="0x00100000" complete_cpuset="0x00100000" nodeset="0x000000c0" complete_nodeset="0x000000c0" gp_index="53">
          <object type="PU" os_index="20" cpuset="0x00100000" complete_cpuset="0x00100000" nodeset="0x000000c0" complete_nodeset="0x000000c0" gp_index="52"/>
        </object>
        <object type="Core" os_index="21" cpuset="0x00200000" complete_cpuset="0x00200000" nodeset="0x000000c0" complete_nodeset="0x000000c0" gp_index="55">
          <object type="PU" os_index="21" cpuset="0x00200000" complete_cpuset="0x00200000" nodeset="0x000000c0" complete_nodeset="0x000000c0" gp_index="54"/>
        </object>
        <object type="Core" os_index="22" cpuset="0x00400000" complete_cpuset="0x00400000" nodeset="0x000000c0" complete_nodeset="0x000000c0" gp_index="57">
          <object type="PU" os_index="22" cpuset="0x00400000" complete_cpuset="0x00400000" nodeset="0x000000c0" complete_nodeset="0x000000c0" gp_index="56"/>
        </object>
        <object type="Core" os_index="23" cpuset="0x00800000" complete_cpuset="0x00800000" nodeset="0x000000c0" complete_nodeset="0x000000c0" gp_index="59">
          <object type="PU" os_index="23" cpuset="0x00800000" complete_cpuset="0x00800000" nodeset="0x000000c0" complete_nodeset="0x000000c0" gp_index="58"/>
        </object>
      </object>
    </object>
    <object type="PCIDev" gp_index="1002" pci_busid="0000:01:00.0" pci_type="0200 [8086:1521] [0000:0000] 01" pci_link_speed="0.000000">
      <object type="OSDev" gp_index="1003" name="eth0" osdev_type="2"/>
    </object>
    <object type="PCIDev" gp_index="1004" pci_busid="0000:02:00.0" pci_type="0300 [1002:515e] [0000:0000] 01" pci_link_speed="0.000000"/>
    <object type="PCIDev" gp_index="1006" pci_busid="0000:03:00.0" pci_type="0207 [15b3:1003] [0000:0000] 01" pci_link_speed="0.000000">
      <object type="OSDev" gp_index="1007" name="mlx4_0" osdev_type="3"/>
    </object>
  </object>
</topology>
