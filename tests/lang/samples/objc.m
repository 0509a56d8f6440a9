#import <Foundation/Foundation.h>
@interface Greeter : NSObject
@end
@implementation Greeter
- (void)greet {
  NSLog(@"it's // here"); // done
}
@end
