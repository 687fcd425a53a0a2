export {
  createFollower,
  type Crossing,
  finishCrossing,
  follow,
  type Follower,
  type FollowOptions,
  type FollowStep,
} from './follower.ts';
export { giveUpTurn, type Turns } from './turns.ts';
