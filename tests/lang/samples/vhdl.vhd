entity counter is
  port (clock : in bit);
end entity;
architecture simple of counter is
  signal value : bit := '0'; -- it's low
begin
  assert clock'event report "a ""b""";
end architecture;
