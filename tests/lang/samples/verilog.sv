module counter(input logic clock);
logic [7:0] value = 8'hFF; // it's full
function automatic int next(int step);
begin
$display("a // b");
end
endfunction
endmodule
