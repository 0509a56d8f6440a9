package body Shop is
   function Total (Rate : Integer; Name : String) return Character is
      Text : String := "say ""hi"" -- here";
   begin
      return Character'('"'); -- Text'Length
   end Total;
end Shop;
